#pragma once

#include <cstdint>
#include <map>
#include <nlohmann/json_fwd.hpp>
#include <span>

#include "train/report/grid.h"
#include "train/report/rating.h"

namespace starhop {

// Which snapshot a run keeps for one number of seats, and how it rates.
struct Selection {
  int seats = 0;
  std::string kept;  // folders within the run's
  std::string last;
  bool keeps_start = false;
  bool has_improved = false;   // the kept snapshot is measurably stronger than the start
  bool has_collapsed = false;  // the last is far weaker than the kept
  int64_t games = 0;           // behind the ratings
  std::string anchor;          // best, or hard where no network is shipped, or the target of a best response
  Rating kept_over_start;
  Rating kept_over_anchor;
  Rating last_over_anchor;
  Rating last_over_kept;
  std::map<std::string, Rating> snapshots_over_anchor;  // from all the games so far
  // If learning from a dataset stopped early: its passes, and how many more games would have filled the budget.
  int64_t passes = 0;
  int64_t games_needed = 0;
};

void to_json(nlohmann::json& json, const Rating& rating);
void from_json(const nlohmann::json& json, Rating& rating);
void to_json(nlohmann::json& json, const Selection& selection);
void from_json(const nlohmann::json& json, Selection& selection);

Grid selection_grid(std::span<const Selection> selections);
// A sentence for each thing that did not go as a user would hope.
std::vector<std::string> selection_remarks(std::span<const Selection> selections);

}  // namespace starhop
