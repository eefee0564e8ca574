#include "train/arena/arena_report.h"

#include <nlohmann/json.hpp>
#include <ranges>

#include "train/report/page.h"
#include "train/selfplay/tally.h"

namespace starhop {
namespace {

using Row = Standings::Row;

constexpr std::string_view kJsonFile = "results.json";
constexpr std::array<std::string_view, 3> kDecisionNames = {"undecided", "H0", "H1"};

double percent(int64_t part, int64_t whole) {
  return whole > 0 ? 100 * static_cast<double>(part) / static_cast<double>(whole) : 0;
}

std::vector<const Row*> strongest_first(const Standings& standings) {
  std::vector<const Row*> rows;
  for (const Row& row : standings.rows) rows.push_back(&row);
  std::ranges::stable_sort(rows, {}, [](const Row* row) { return -row->rating.elo; });
  return rows;
}

Grid rating_grid(const Standings& standings) {
  Grid grid{{"player", "Elo", "95% interval", "games", "wins", "wins a seat", "adjudicated", "forfeits", "lost on time",
             "nodes a move", "ms a move"}};
  for (const Row* row : strongest_first(standings)) {
    grid.rows.push_back({row->name, fmt::format("{:+}", std::lround(row->rating.elo)),
                         row->rating.margin > 0 ? fmt::format("±{:.0f}", row->rating.margin) : "anchor",
                         std::to_string(row->games), std::to_string(row->wins),
                         fmt::format("{:.1f}%", percent(row->wins, row->seats_taken)), std::to_string(row->adjudicated),
                         std::to_string(row->forfeits), std::to_string(row->time_losses),
                         row->nodes > 0 ? fmt::format("{:.0f}", row->nodes) : "-",
                         row->milliseconds > 0 ? fmt::format("{:.3g}", row->milliseconds) : "-"});
  }
  return grid;
}

// Of the points that went to either of the two, seat for seat, the share that went to the first.
std::optional<double> share_against(const Standings& standings, const Row& row, const Row& other) {
  const double own = row.wins_beside[&other - standings.rows.data()];
  const double theirs = other.wins_beside[&row - standings.rows.data()];
  if (&row == &other || own + theirs == 0) return std::nullopt;
  return own / (own + theirs);
}

Grid cross_table(const Standings& standings) {
  const std::vector<const Row*> rows = strongest_first(standings);
  Grid grid{{"player"}};
  for (const Row* row : rows) {
    grid.header.push_back(std::to_string(grid.header.size()));
    auto& cells = grid.rows.emplace_back(1, fmt::format("{}. {}", grid.header.back(), row->name));
    for (const Row* other : rows) {
      const auto share = share_against(standings, *row, *other);
      cells.push_back(share ? fmt::format("{:.0f}%", 100 * *share) : "-");
    }
  }
  return grid;
}

// Players whose names differ only in their limits make one line.
Chart time_chart(const Standings& standings) {
  Chart chart{.title = fmt::format("Elo against time, {} seats", standings.seats),
              .x_label = "milliseconds a move",
              .logarithmic_x = true};
  for (const Row& row : standings.rows) {
    if (row.milliseconds == 0) continue;
    auto parts = split(row.name, ",");
    std::erase_if(parts, [](std::string_view part) {
      return part.starts_with("movetime=") || part.starts_with("tc=") || part.starts_with("nodes=") ||
             part.starts_with("depth=");
    });
    const std::string family = fmt::to_string(fmt::join(parts, ","));
    const auto found = std::ranges::find(chart.series, family, &Chart::Series::name);
    auto& points = (found != chart.series.end() ? *found : chart.series.emplace_back(family)).points;
    const auto [elo, margin] = row.rating;
    points.push_back({row.milliseconds, elo, elo - margin, elo + margin});
    std::ranges::sort(points, {}, &Chart::Point::x);
  }
  // With one time for all, the chart would only spread the table out by noise.
  constexpr double kLeastRatio = 1.5;
  const auto [least, most] = std::ranges::minmax(standings.rows | std::views::transform(&Row::milliseconds));
  if (most < kLeastRatio * least) chart.series.clear();
  return chart;
}

nlohmann::json row_json(const Standings& standings, const Row& row) {
  nlohmann::json against = nlohmann::json::object();
  for (const Row& other : standings.rows)
    if (const auto share = share_against(standings, row, other)) against[other.name] = *share;
  return {{"name", row.name},
          {"elo", row.rating.elo},
          {"margin", row.rating.margin},
          {"games", row.games},
          {"seats_taken", row.seats_taken},
          {"wins", row.wins},
          {"forfeits", row.forfeits},
          {"time_losses", row.time_losses},
          {"ms_per_move", row.milliseconds},
          {"nodes_per_move", row.nodes},
          {"against", against},
          {"adjudicated", row.adjudicated}};
}

}  // namespace

std::vector<std::string> ArenaReport::summary(const Standings& standings) const {
  std::vector<std::string> seats;
  for (const int64_t wins : standings.wins_by_seat) {
    const Interval interval = wilson_interval(wins, standings.games);
    seats.push_back(fmt::format("{:.1f}% ({:.1f}-{:.1f})", percent(wins, standings.games), 100 * interval.low,
                                100 * interval.high));
  }
  std::vector<std::string> lines = {
      fmt::format("{} games, {} of them distinct; {} drawn, {} unfinished, {} forfeited.", standings.games,
                  standings.distinct, standings.draws, standings.unfinished, standings.forfeits),
      fmt::format("Wins by seat: {}.", fmt::join(seats, ", "))};
  if (standings.time_losses > 0) lines.push_back(fmt::format("{} games were lost on time.", standings.time_losses));
  if (standings.adjudicated_by_score > 0)
    lines.push_back(fmt::format("{} games were adjudicated by the players' scores.", standings.adjudicated_by_score));
  if (standings.adjudicated > 0)
    lines.push_back(
        fmt::format("{} unfinished games were adjudicated: ratings give each to the seat nearest to finishing.",
                    standings.adjudicated));
  if (const auto& test = standings.test) {
    const bool better = test->decision == Sprt::Decision::kH1;
    const std::string outcome =
        test->decision == Sprt::Decision::kUndecided
            ? "undecided"
            : fmt::format("{} accepted: {} is nearer {:+g} than {:+g} Elo against {}", better ? "H1" : "H0",
                          standings.rows[0].name, better ? config_.sprt.elo1 : config_.sprt.elo0,
                          better ? config_.sprt.elo0 : config_.sprt.elo1, standings.rows[1].name);
    lines.push_back(fmt::format("SPRT: LLR {:.2f} in ({:.2f}, {:.2f}); {}.", test->log_likelihood_ratio,
                                test->lower_bound, test->upper_bound, outcome));
  }
  return lines;
}

std::string ArenaReport::text() const {
  std::vector<std::string> parts;
  for (const Standings& standings : results_)
    parts.push_back(fmt::format("{} seats\n{}{}\n", standings.seats, rating_grid(standings).text(),
                                fmt::join(summary(standings), "\n")));
  return fmt::to_string(fmt::join(parts, "\n"));
}

nlohmann::json ArenaReport::json() const {
  nlohmann::json results;
  for (const Standings& standings : results_) {
    nlohmann::json result = {{"seats", standings.seats},
                             {"games", standings.games},
                             {"distinct", standings.distinct},
                             {"draws", standings.draws},
                             {"unfinished", standings.unfinished},
                             {"adjudicated", standings.adjudicated},
                             {"forfeits", standings.forfeits},
                             {"wins_by_seat", standings.wins_by_seat},
                             {"time_losses", standings.time_losses},
                             {"adjudicated_by_score", standings.adjudicated_by_score}};
    for (const Row& row : standings.rows) result["players"].push_back(row_json(standings, row));
    if (const auto& test = standings.test) {
      result["sprt"] = {{"llr", test->log_likelihood_ratio},
                        {"bounds", {test->lower_bound, test->upper_bound}},
                        {"decision", kDecisionNames[static_cast<int>(test->decision)]}};
    }
    results.push_back(result);
  }
  return {{"game", config_.job.game}, {"rules", config_.job.rules}, {"anchor", config_.anchor}, {"results", results}};
}

std::string ArenaReport::csv() const {
  Grid grid{{"seats", "player", "elo", "margin", "games", "seats_taken", "wins", "forfeits", "ms_per_move",
             "adjudicated", "time_losses", "nodes_per_move"}};
  for (const Standings& standings : results_) {
    for (const Row* row : strongest_first(standings)) {
      grid.rows.push_back({std::to_string(standings.seats), row->name, fmt::format("{:.1f}", row->rating.elo),
                           fmt::format("{:.1f}", row->rating.margin), std::to_string(row->games),
                           std::to_string(row->seats_taken), std::to_string(row->wins), std::to_string(row->forfeits),
                           fmt::format("{:.6f}", row->milliseconds), std::to_string(row->adjudicated),
                           std::to_string(row->time_losses), fmt::format("{:.0f}", row->nodes)});
    }
  }
  return grid.csv();
}

std::string ArenaReport::html() const {
  Page page(fmt::format("Starhop arena: {}, {} rules", config_.job.game, config_.job.rules));
  for (const Standings& standings : results_) {
    page.add_heading(fmt::format("{} seats", standings.seats));
    page.add(rating_grid(standings));
    for (const std::string& line : summary(standings)) page.add_paragraph(line);
    page.add_paragraph(
        "The row's share of the points that went to the row or the column, where both played, seat for seat:");
    page.add(cross_table(standings));
    page.add({time_chart(standings)});
  }
  return page.html();
}

void ArenaReport::recall_times(const Path& folder) {
  if (!exists(folder / kJsonFile)) return;
  const auto earlier = nlohmann::json::parse(read_file(folder / kJsonFile, 64 * kMebibyte), nullptr, false);
  if (!earlier.is_object()) return;
  for (size_t i = 0; i < results_.size(); ++i) {
    for (size_t k = 0; k < results_[i].rows.size(); ++k) {
      Row& row = results_[i].rows[k];
      if (row.milliseconds > 0) continue;
      const nlohmann::json::json_pointer player(fmt::format("/results/{}/players/{}", i, k));
      row.milliseconds = earlier.value(player / "ms_per_move", 0.0);
      row.nodes = earlier.value(player / "nodes_per_move", 0.0);
    }
  }
}

void ArenaReport::save(const Path& folder) const {
  write_file(folder / kJsonFile, json().dump(2) + "\n");
  write_file(folder / "results.csv", csv());
  write_file(folder / "report.html", html());
}

}  // namespace starhop
