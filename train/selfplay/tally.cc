#include "train/selfplay/tally.h"

#include <cmath>
#include <nlohmann/json.hpp>

namespace starhop {

Interval wilson_interval(double hits, int64_t trials, double z) {
  const auto n = static_cast<double>(trials);
  const double centre = (hits + z * z / 2) / (n + z * z);
  const double margin = z * std::sqrt(hits * (n - hits) / n + z * z / 4) / (n + z * z);
  return {std::max(centre - margin, 0.0), std::min(centre + margin, 1.0)};
}

void Tally::add(const GameRecord& game, int challenger_seat) {
  ++games;
  wins += game.winner_by_play() == challenger_seat;
  draws += game.is_drawn();
  unfinished += game.ending == Ending::kUnfinished;
  forfeits += game.is_forfeit();
  opponent_forfeits += game.is_forfeit() && game.outcome[challenger_seat] >= 0;
  rounds += (game.decided_at + seats - 1) / seats;
}

void to_json(nlohmann::json& json, const Tally& tally) {
  json = {{"seats", tally.seats},
          {"opponent", tally.opponent},
          {"games", tally.games},
          {"wins", tally.wins},
          {"draws", tally.draws},
          {"unfinished", tally.unfinished},
          {"forfeits", tally.forfeits},
          {"opponent_forfeits", tally.opponent_forfeits},
          {"mean_rounds", tally.mean_rounds()},
          {"interval", {tally.interval().low, tally.interval().high}}};
  if (tally.draws_score) json["score"] = tally.share();
  if (tally.accuracy) json["accuracy"] = *tally.accuracy;
}

void from_json(const nlohmann::json& json, Tally& tally) {
  tally = {.seats = json.at("seats"),
           .opponent = json.at("opponent"),
           .draws_score = json.contains("score"),
           .games = json.at("games"),
           .wins = json.at("wins"),
           .draws = json.at("draws"),
           .unfinished = json.at("unfinished"),
           .forfeits = json.at("forfeits"),
           .opponent_forfeits = json.value("opponent_forfeits", int64_t{0})};
  if (json.contains("accuracy")) tally.accuracy = json.at("accuracy").get<Accuracy>();
  tally.rounds = std::llround(json.at("mean_rounds").get<double>() * static_cast<double>(tally.games));
}

Grid tally_grid(std::span<const Tally> tallies) {
  Grid grid{{"seats", "fair share"}};
  const bool any_forfeits = std::ranges::any_of(tallies, [](const Tally& tally) { return tally.forfeits > 0; });
  for (auto row = tallies.begin(); row != tallies.end();) {
    const auto end = std::find_if(row, tallies.end(), [&](const Tally& tally) { return tally.seats != row->seats; });
    std::vector<std::string> cells = {std::to_string(row->seats), fmt::format("{:.1f}%", 100.0 / row->seats)};
    std::vector<double> rounds;
    std::vector<int64_t> unfinished;
    std::vector<int64_t> forfeits;
    for (const Tally& tally : std::span(row, end)) {
      if (grid.rows.empty())
        grid.header.push_back((tally.draws_score ? "score against " : "wins against ") + tally.opponent);
      cells.push_back(fmt::format("{:.1f}% ({:.1f}-{:.1f})", 100 * tally.share(), 100 * tally.interval().low,
                                  100 * tally.interval().high));
      rounds.push_back(tally.mean_rounds());
      unfinished.push_back(tally.unfinished);
      forfeits.push_back(tally.forfeits);
    }
    cells.push_back(fmt::format("{:.1f}", fmt::join(rounds, "/")));
    cells.push_back(fmt::to_string(fmt::join(unfinished, "/")));
    if (any_forfeits) cells.push_back(fmt::to_string(fmt::join(forfeits, "/")));
    grid.rows.push_back(std::move(cells));
    row = end;
  }
  grid.header.insert(grid.header.end(), {"mean rounds", "unfinished"});
  if (any_forfeits) grid.header.emplace_back("forfeits");
  return grid;
}

std::string tally_caption(std::span<const Tally> tallies) {
  return fmt::format("{} games a cell, with 95% Wilson intervals.", tallies.front().games);
}

Grid accuracy_grid(std::span<const Tally> tallies, const Accuracy& uniform) {
  Grid grid{{"positions", "moves", "keep the true value", "critical moves", "keep it"}};
  const auto add_row = [&](std::string name, const Accuracy& accuracy) {
    const auto kept_among = [&](int64_t moves) -> std::string {
      if (moves == 0) return "-";
      const auto kept = static_cast<double>(moves - accuracy.mistakes);
      const Interval interval = wilson_interval(kept, moves);
      return fmt::format("{:.2f}% ({:.2f}-{:.2f})", 100 * kept / static_cast<double>(moves), 100 * interval.low,
                         100 * interval.high);
    };
    grid.rows.push_back({std::move(name), std::to_string(accuracy.moves), kept_among(accuracy.moves),
                         std::to_string(accuracy.critical), kept_among(accuracy.critical)});
  };
  for (const Tally& tally : tallies)
    if (tally.accuracy) add_row("against " + tally.opponent, *tally.accuracy);
  add_row("drawn uniformly", uniform);
  return grid;
}

}  // namespace starhop
