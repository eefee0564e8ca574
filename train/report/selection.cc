#include "train/report/selection.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

namespace starhop {
namespace {

// Adding zero turns -0 into 0.
std::string text_of(Rating rating) { return fmt::format("{:+.0f} ± {:.0f}", rating.elo + 0.0, rating.margin); }

// Calls visit(key, member) for each field.
template <class Self, class Visit>
void for_each_field(Self& selection, Visit visit) {
  visit("seats", selection.seats);
  visit("kept", selection.kept);
  visit("last", selection.last);
  visit("kept_start", selection.keeps_start);
  visit("improved", selection.has_improved);
  visit("collapsed", selection.has_collapsed);
  visit("games", selection.games);
  visit("anchor", selection.anchor);
  visit("kept_over_start", selection.kept_over_start);
  visit("kept_over_anchor", selection.kept_over_anchor);
  visit("last_over_anchor", selection.last_over_anchor);
  visit("last_over_kept", selection.last_over_kept);
  visit("snapshots_over_anchor", selection.snapshots_over_anchor);
  visit("passes", selection.passes);
  visit("games_needed", selection.games_needed);
}

std::string remark_on_strength(const Selection& selection) {
  const std::string kept = selection.keeps_start ? "the network it started from" : selection.kept;
  const std::string last = selection.games == 0 ? ""
                                                : fmt::format("; its last network rates {} Elo against that one",
                                                              text_of(selection.last_over_kept));
  if (selection.has_collapsed) return fmt::format("the run collapsed, so it keeps {}{}", kept, last);
  if (selection.keeps_start) return fmt::format("the run has not improved, so it keeps {}{}", kept, last);
  if (!selection.has_improved) return "the run has not improved measurably on the network it started from";
  return selection.kept == selection.last ? ""
                                          : fmt::format("the run was stronger earlier, so it keeps {}{}", kept, last);
}

}  // namespace

void to_json(nlohmann::json& json, const Rating& rating) {
  json = {{"elo", rating.elo + 0.0}, {"margin", rating.margin}};
}
void from_json(const nlohmann::json& json, Rating& rating) { rating = {json.at("elo"), json.at("margin")}; }

void to_json(nlohmann::json& json, const Selection& selection) {
  for_each_field(selection, [&](const char* key, const auto& value) { json[key] = value; });
}

void from_json(const nlohmann::json& json, Selection& selection) {
  for_each_field(selection, [&](const char* key, auto& value) { json.at(key).get_to(value); });
}

Grid selection_grid(std::span<const Selection> selections) {
  Grid grid{{"seats", "kept", "Elo over the start", "Elo over a yardstick", "games"}};
  for (const Selection& selection : selections) {
    const bool is_rated = selection.games > 0;
    grid.rows.push_back(
        {std::to_string(selection.seats), selection.kept, is_rated ? text_of(selection.kept_over_start) : "-",
         is_rated ? fmt::format("{} over {}", text_of(selection.kept_over_anchor), selection.anchor) : "-",
         std::to_string(selection.games)});
  }
  return grid;
}

std::vector<std::string> selection_remarks(std::span<const Selection> selections) {
  std::vector<std::string> remarks;
  for (const Selection& selection : selections) {
    if (const std::string remark = remark_on_strength(selection); !remark.empty())
      remarks.push_back(fmt::format("At {} seats {}.", selection.seats, remark));
    if (selection.passes == 0) continue;
    remarks.push_back(
        fmt::format("At {} seats it stopped after {} passes over the dataset, as more would only overfit. It needs "
                    "about {} more games to use its whole budget.",
                    selection.seats, selection.passes, selection.games_needed));
  }
  return remarks;
}

}  // namespace starhop
