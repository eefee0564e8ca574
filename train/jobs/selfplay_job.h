#pragma once

#include <nlohmann/json_fwd.hpp>

#include "train/config/launcher.h"
#include "train/config/selfplay_config.h"

namespace starhop {

// Of the parts that one process saw to.
struct SelfplayReport {
  int64_t games = 0;
  int64_t positions = 0;
  int64_t new_games = 0;
  int64_t new_positions = 0;
  double seconds = 0;

  nlohmann::json json() const;
};

// Writes a dataset of games, or what it lacks.
class SelfplayJob {
 public:
  // With no `part`, the launcher's variables decide. Throws InputError at anything wrong.
  SelfplayJob(SelfplayConfig config, const Options& given, std::vector<PlayerSpec> players, Path out,
              std::optional<Part> part = std::nullopt);

  SelfplayReport run() const;

 private:
  SelfplayConfig config_;
  std::vector<PlayerSpec> players_;
  Path out_;
  bool is_resumed_;
  std::vector<Part> parts_;
  Settings settings_;
};

}  // namespace starhop
