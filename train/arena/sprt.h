#pragma once

#include <map>

#include "train/arena/schedule.h"

namespace starhop {

// A generalised sequential probability ratio test of player 0 against player 1. One observation is player 0's share of
// the wins in a whole cycle, so seats and openings cancel within it. With two seats that is a pair of games, and this
// is the pentanomial test. Each hypothesis is the likeliest distribution of shares that has its Elo.
class Sprt {
 public:
  enum class Decision : uint8_t { kUndecided, kH0, kH1 };

  Sprt(const SprtSettings& settings, const Schedule& schedule);

  void add(double share, double times = 1);

  double log_likelihood_ratio() const;
  double lower_bound() const;
  double upper_bound() const;
  Decision decision() const;

 private:
  SprtSettings settings_;
  std::array<double, 2> expected_shares_;
  std::map<double, double> counts_;  // by share
};

}  // namespace starhop
