#pragma once

#include "search/players/player_spec.h"
#include "train/config/adjudication_config.h"
#include "train/config/job_config.h"

namespace starhop {

enum class Format : uint8_t { kRoundRobin, kGauntlet };
inline constexpr std::array<std::string_view, 2> kFormatNames = {"round-robin", "gauntlet"};

enum class EloModel : uint8_t { kLogistic, kNormalised };
inline constexpr std::array<std::string_view, 2> kEloModelNames = {"logistic", "normalised"};

struct SprtSettings {
  double elo0 = 0;
  double elo1 = 0;
  double alpha = 0.05;
  double beta = 0.05;
  EloModel model = EloModel::kLogistic;

  bool wanted() const { return elo0 != elo1; }
};

// configs/arena.yaml explains each key.
struct ArenaConfig {
  JobConfig job;
  std::vector<std::string> players;
  Format format = Format::kRoundRobin;
  int64_t games = 600;
  double movetime = 0;
  std::string tc;
  int opening = 2;
  std::string openings;
  AdjudicationConfig adjudication;
  std::string anchor;
  std::string sprt_elo;
  SprtSettings sprt;
  std::string engine_log;
  double save_seconds = 60;

  Options options();
  // Checks the keys against each other, and fills in the defaults that depend on others. It gives each player a limit
  // and a name of its own.
  void settle(const Options& options, std::span<PlayerSpec> specs);
};

}  // namespace starhop
