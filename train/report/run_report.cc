#include <functional>
#include <set>

#include "search/player.h"
#include "train/report/page.h"
#include "train/report/run_history.h"

namespace starhop {
namespace {

using Reading = std::function<std::optional<Chart::Point>(const Metric&)>;

// A line for each run and each of the numbers of seats.
Chart chart_of(std::string title, std::span<const RunHistory> runs, const std::set<int>& seat_counts,
               const Reading& read) {
  Chart chart{.title = std::move(title), .x_label = "minutes of training"};
  for (const RunHistory& run : runs) {
    for (const int seats : seat_counts) {
      Chart::Series series{runs.size() == 1 ? fmt::format("{} seats", seats)
                                            : fmt::format("{}, {} seats", run.name, seats)};
      for (const Metric& metric : run.metrics) {
        if (auto point = metric.seats == seats ? read(metric) : std::nullopt) {
          point->x = metric.seconds / 60;
          series.points.push_back(*point);
        }
      }
      if (!series.points.empty()) chart.series.push_back(std::move(series));
    }
  }
  return chart;
}

Reading wins_against(std::string_view opponent) {
  return [opponent](const Metric& metric) -> std::optional<Chart::Point> {
    const auto tally = std::ranges::find(metric.strength, opponent, &Tally::opponent);
    if (tally == metric.strength.end()) return std::nullopt;
    return Chart::Point{
        .y = 100 * tally->share(), .low = 100 * tally->interval().low, .high = 100 * tally->interval().high};
  };
}

Reading reading_of(auto Metric::* field, double unit = 1) {
  return [field, unit](const Metric& metric) -> std::optional<Chart::Point> {
    const std::optional<double> value = metric.*field;
    if (!value || *value <= 0) return std::nullopt;
    return Chart::Point{.y = *value / unit};
  };
}

void add_strength(Page& page, std::span<const RunHistory> runs, const std::set<int>& seat_counts) {
  page.add_heading("Strength during training");
  page.add_paragraph(
      "With 95% Wilson intervals. These games use evaluation.progress_search, which is far weaker than the full "
      "search.");
  // One run fits every number of seats in a chart. Several are easier to compare one number at a time.
  std::vector<std::set<int>> groups = {seat_counts};
  if (runs.size() > 1) {
    groups.clear();
    for (const int seats : seat_counts) groups.push_back({seats});
  }
  for (const std::set<int>& group : groups) {
    std::vector<Chart> charts;
    for (const std::string_view opponent : kLevelNames) {
      charts.push_back(chart_of(fmt::format("Wins against {}, %", opponent), runs, group, wins_against(opponent)));
      charts.back().y_range = {0, 100};
    }
    page.add(charts);
  }
}

}  // namespace

std::string run_report(std::span<const RunHistory> runs) {
  Page page(runs.size() == 1 ? "Starhop run " + runs[0].name : "Starhop runs compared");
  std::set<int> seat_counts;
  for (const RunHistory& run : runs) {
    for (const Metric& metric : run.metrics) seat_counts.insert(metric.seats);
    if (run.selections.empty() && run.results.empty()) continue;
    page.add_heading(fmt::format("{}: {}", runs.size() == 1 ? "Result" : run.name, run.status()));
    for (const std::string& remark : run.remarks()) page.add_paragraph(remark);
    if (!run.selections.empty()) page.add(selection_grid(run.selections));
    if (run.results.empty()) continue;
    page.add(tally_grid(run.results));
    page.add_paragraph("The kept networks, with search. " + tally_caption(run.results));
  }

  add_strength(page, runs, seat_counts);

  page.add_heading("Learning");
  std::vector<Chart> charts = {
      chart_of("Training loss", runs, seat_counts, reading_of(&Metric::loss)),
      chart_of("Validation loss", runs, seat_counts, reading_of(&Metric::validation_loss)),
      chart_of("Rounds until a training game is decided", runs, seat_counts, reading_of(&Metric::mean_rounds)),
      chart_of("Thousands of positions a second", runs, seat_counts, reading_of(&Metric::positions_per_second, 1000))};
  charts[0].logarithmic_y = charts[1].logarithmic_y = true;
  std::erase_if(charts, [](const Chart& chart) { return chart.series.empty(); });
  page.add(charts);
  return page.html();
}

}  // namespace starhop
