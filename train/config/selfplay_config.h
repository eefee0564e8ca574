#pragma once

#include "train/config/job_config.h"

namespace starhop {

// configs/selfplay.yaml explains each key.
struct SelfplayConfig {
  JobConfig job;
  std::vector<std::string> players;
  int64_t games = 1000;
  Exploration exploration;
  StartSettings starts;
  bool play_on = false;
  bool seat_values = false;
  bool candidates = false;
  double save_seconds = 60;

  Options options() {
    Options options;
    job.declare(options);
    options.add("players", players, check_player);
    options.add("games", games, 1, kMostGames).may_change = true;
    exploration.declare(options, "");
    starts.declare(options, "");
    options.add("play_on", play_on);
    options.add("seat_values", seat_values);
    options.add("candidates", candidates);
    options.add("save_seconds", save_seconds, 0.01, 86'400).may_change = true;
    return options;
  }
};

}  // namespace starhop
