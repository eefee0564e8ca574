#pragma once

#include <nlohmann/json.hpp>

#include "train/config/job_config.h"

namespace starhop {

// Counts of every placement with either seat to move (docs/solving.md).
struct SolveReport {
  std::string rules;
  int64_t positions = 0;
  int64_t wins = 0;  // for seat 0, and as many for seat 1
  int64_t draws = 0;
  int64_t illegal = 0;
  int longest = 0;  // in plies
  double seconds = 0;

  nlohmann::json json() const;
  std::string text() const;
};

// Writes the solution of a diamond to a new file. Throws InputError, before any work, if it would not fit.
SolveReport solve(const JobConfig& job, const Path& out);

}  // namespace starhop
