#pragma once

#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <span>
#include <string>

#include "train/report/grid.h"
#include "train/selfplay/accuracy.h"
#include "train/selfplay/game_record.h"

namespace starhop {

struct Interval {
  double low = 0;
  double high = 0;
};

inline constexpr double kZ95 = 1.959963984540054;

Interval wilson_interval(double hits, int64_t trials, double z = kZ95);

// How a challenger did against copies of one opponent.
struct Tally {
  int seats = 0;
  std::string opponent;
  bool draws_score = false;  // points are as in ratings: a half for a draw, and one for the opponent's forfeit
  int64_t games = 0;
  int64_t wins = 0;
  int64_t draws = 0;
  int64_t unfinished = 0;
  int64_t forfeits = 0;  // by anyone
  int64_t opponent_forfeits = 0;
  int64_t rounds = 0;
  std::optional<Accuracy> accuracy;  // the challenger's, if the game is solved

  void add(const GameRecord& game, int challenger_seat);
  double points() const {
    return static_cast<double>(2 * wins + (draws_score ? draws + 2 * opponent_forfeits : 0)) / 2;
  }
  double share() const { return points() / static_cast<double>(games); }
  double mean_rounds() const { return static_cast<double>(rounds) / static_cast<double>(games); }
  Interval interval() const { return wilson_interval(points(), games); }
};

void to_json(nlohmann::json& json, const Tally& tally);
void from_json(const nlohmann::json& json, Tally& tally);

// A row for each number of seats and a column for each opponent.
Grid tally_grid(std::span<const Tally> tallies);
std::string tally_caption(std::span<const Tally> tallies);

// A row for each opponent, and one for positions drawn uniformly.
Grid accuracy_grid(std::span<const Tally> tallies, const Accuracy& uniform);

}  // namespace starhop
