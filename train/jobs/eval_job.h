#pragma once

#include <nlohmann/json_fwd.hpp>

#include "train/config/job_config.h"
#include "train/selfplay/tally.h"

namespace starhop {

struct EvalConfig {
  JobConfig job{.seats = {2, 3, 4, 6}};
  int64_t games = 120;
  std::string solution;

  Options options();
};

struct EvalReport {
  std::string player;
  std::vector<Tally> results;
  std::optional<Accuracy> uniform_accuracy;

  nlohmann::json json() const;
  std::string text() const;
};

// Rates one player against tables of each opponent. A solution is one more opponent, and judges the player's moves.
class EvalJob {
 public:
  // Unless seats were `given`, it plays those that the player can. Throws InputError at anything wrong.
  EvalJob(EvalConfig config, const Options& given, PlayerSpec player, std::vector<PlayerSpec> opponents);

  EvalReport run() const;

 private:
  EvalConfig config_;
  PlayerSpec player_;
  std::vector<PlayerSpec> opponents_;
};

}  // namespace starhop
