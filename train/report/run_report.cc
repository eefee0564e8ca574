#include "train/report/run_report.h"

#include <set>

#include "search/player.h"

namespace starhop {
namespace {

using Points = std::vector<Chart::Point>;
using Reading = std::function<std::optional<Chart::Point>(const RunHistory&, const Metric&)>;

double minutes_of(const Metric& metric) { return metric.seconds / 60; }

Reading elo_against(const std::function<double(const Metric&)>& x_of) {
  return [x_of](const RunHistory& run, const Metric& metric) -> std::optional<Chart::Point> {
    if (metric.snapshot.empty() || x_of(metric) <= 0) return std::nullopt;
    // Later games have made a snapshot's rating surer than it was when it was taken.
    Rating rating = metric.rating;
    for (const Selection& selection : run.selections)
      if (selection.seats == metric.seats && selection.snapshots_over_anchor.contains(metric.snapshot))
        rating = selection.snapshots_over_anchor.at(metric.snapshot);
    return Chart::Point{x_of(metric), rating.elo, rating.elo - rating.margin, rating.elo + rating.margin};
  };
}

Reading wins_against(std::string_view opponent) {
  return [opponent](const RunHistory& /*run*/, const Metric& metric) -> std::optional<Chart::Point> {
    const auto tally = std::ranges::find(metric.strength, opponent, &Tally::opponent);
    if (tally == metric.strength.end()) return std::nullopt;
    return Chart::Point{minutes_of(metric), 100 * tally->share(), 100 * tally->interval().low,
                        100 * tally->interval().high};
  };
}

Reading kept_values(const std::function<std::optional<Accuracy>(const Metric&)>& accuracy_of) {
  return [accuracy_of](const RunHistory& /*run*/, const Metric& metric) -> std::optional<Chart::Point> {
    const std::optional<Accuracy> accuracy = accuracy_of(metric);
    if (!accuracy || accuracy->moves == 0) return std::nullopt;
    const auto kept = static_cast<double>(accuracy->moves - accuracy->mistakes);
    const Interval interval = wilson_interval(kept, accuracy->moves);
    return Chart::Point{minutes_of(metric), 100 * kept / static_cast<double>(accuracy->moves), 100 * interval.low,
                        100 * interval.high};
  };
}

Reading reading_of(auto Metric::* field, double unit = 1) {
  return [field, unit](const RunHistory& /*run*/, const Metric& metric) -> std::optional<Chart::Point> {
    const std::optional<double> value = metric.*field;
    if (!value || *value <= 0) return std::nullopt;
    return Chart::Point{minutes_of(metric), *value / unit};
  };
}

// Between the nearest points, or the nearest alone beyond the ends.
Chart::Point interpolate(const Points& points, double x) {
  const auto next = std::ranges::lower_bound(points, x, {}, &Chart::Point::x);
  if (next == points.begin() || next == points.end()) return next == points.end() ? points.back() : *next;
  const Chart::Point& before = next[-1];
  const double part = (x - before.x) / (next->x - before.x);
  return {x, std::lerp(before.y, next->y, part), std::lerp(before.low, next->low, part),
          std::lerp(before.high, next->high, part)};
}

// At the first curve's places. The runs' games are independent, so their intervals add in quadrature.
Points mean_of(const std::vector<Points>& curves) {
  if (curves.size() < 2) return curves.empty() ? Points() : curves[0];
  const auto count = static_cast<double>(curves.size());
  Points means;
  for (const Chart::Point& place : curves[0]) {
    double y = 0;
    double below = 0;
    double above = 0;
    for (const Points& curve : curves) {
      const Chart::Point point = interpolate(curve, place.x);
      y += point.y / count;
      below = std::hypot(below, (point.y - point.low) / count);
      above = std::hypot(above, (point.high - point.y) / count);
    }
    means.push_back({place.x, y, y - below, y + above});
  }
  return means;
}

// One group fits every number of seats in a chart. Several are easier to compare one number at a time.
class ChartMaker {
 public:
  explicit ChartMaker(std::span<const RunGroup> groups) : groups_(groups) {
    for (const RunGroup& group : groups)
      for (const RunHistory* run : group.runs)
        for (const Metric& metric : run->metrics) seat_counts_.insert(metric.seats);
  }

  void add(std::vector<Chart>& charts, const Chart& blank, const Reading& read) const {
    const bool is_lone = groups_.size() == 1;
    if (is_lone) charts.push_back(blank);
    for (const int seats : seat_counts_) {
      if (!is_lone) charts.emplace_back(blank).title += fmt::format(", at {} seats", seats);
      for (const RunGroup& group : groups_)
        if (Points points = curve_of(group, seats, read); !points.empty())
          charts.back().series.push_back({is_lone ? fmt::format("{} seats", seats) : group.label, std::move(points)});
    }
  }

 private:
  static Points curve_of(const RunGroup& group, int seats, const Reading& read) {
    std::vector<Points> curves;
    for (const RunHistory* run : group.runs) {
      Points points;
      for (const Metric& metric : run->metrics)
        if (const auto point = metric.seats == seats ? read(*run, metric) : std::nullopt) points.push_back(*point);
      if (!points.empty()) curves.push_back(std::move(points));
    }
    return mean_of(curves);
  }

  std::span<const RunGroup> groups_;
  std::set<int> seat_counts_;
};

// The first snapshots lose nearly every game, and their wide intervals would flatten the rest.
void fit_to_ratings(Chart& chart) {
  constexpr double kWidestShown = 100;
  std::pair range(HUGE_VAL, -HUGE_VAL);
  for (const Chart::Series& series : chart.series) {
    for (const Chart::Point& point : series.points) {
      range.first = std::min(range.first, std::max(point.low, point.y - kWidestShown));
      range.second = std::max(range.second, std::min(point.high, point.y + kWidestShown));
    }
  }
  chart.y_range = range;
}

void add_ratings(Page& page, const ChartMaker& maker, std::span<const RunGroup> groups) {
  std::set<std::string> anchors;
  for (const RunGroup& group : groups)
    for (const Metric& metric : group.runs[0]->metrics)
      if (!metric.anchor.empty()) anchors.insert(metric.anchor);
  if (anchors.empty()) return;

  const std::string title = fmt::format("Elo over {}", fmt::join(anchors, " or "));
  std::vector<Chart> charts;
  maker.add(charts, {title, "millions of positions", true},
            elo_against([](const Metric& metric) { return static_cast<double>(metric.positions) / 1e6; }));
  maker.add(charts, {title, "minutes of training", true}, elo_against(minutes_of));
  std::ranges::for_each(charts, fit_to_ratings);
  page.add_heading("Strength with search");
  page.add_paragraph("Each point is a snapshot, with its 95% interval.");
  page.add(charts);
}

// With several groups, those that differ come first.
Grid settings_grid(std::span<const RunGroup> groups) {
  Grid grid{{"setting"}};
  for (const RunGroup& group : groups) grid.header.push_back(groups.size() == 1 ? "value" : group.label);
  for (const auto& [key, first_value] : groups[0].runs[0]->settings) {
    std::vector<std::string>& row = grid.rows.emplace_back(1, key);
    for (const RunGroup& group : groups) {
      std::set<std::string> values;
      for (const RunHistory* run : group.runs) values.insert(run->settings.at(key));
      row.push_back(fmt::to_string(fmt::join(values, ", ")));
    }
  }
  std::ranges::stable_partition(grid.rows,
                                [](const auto& row) { return std::ranges::count(row, row[1]) + 1 < std::ssize(row); });
  return grid;
}

}  // namespace

void add_run_charts(Page& page, std::span<const RunGroup> groups) {
  constexpr const char* kMinutes = "minutes of training";
  const ChartMaker maker(groups);
  add_ratings(page, maker, groups);

  page.add_heading("Quick games");
  page.add_paragraph(
      "With 95% Wilson intervals. These use evaluation.progress_search, which is far weaker than the full search.");
  std::vector<Chart> wins;
  for (const std::string_view opponent : kLevelNames)
    maker.add(wins, {.title = fmt::format("Wins against {}, %", opponent), .x_label = kMinutes, .y_range = {{0, 100}}},
              wins_against(opponent));
  // The perfect player is the last opponent.
  maker.add(wins, {"Accuracy against the perfect player, %", kMinutes}, kept_values([](const Metric& metric) {
              return metric.strength.empty() ? std::nullopt : metric.strength.back().accuracy;
            }));
  maker.add(wins, {"Accuracy in uniform positions, %", kMinutes}, kept_values(&Metric::uniform_accuracy));
  page.add(wins);

  page.add_heading("Learning");
  std::vector<Chart> charts;
  maker.add(charts, {"Training loss", kMinutes, false, true}, reading_of(&Metric::loss));
  maker.add(charts, {"Policy loss", kMinutes}, reading_of(&Metric::policy_loss));
  maker.add(charts, {"Validation loss", kMinutes, false, true}, reading_of(&Metric::validation_loss));
  maker.add(charts, {"Rounds to decide a training game", kMinutes}, reading_of(&Metric::mean_rounds));
  maker.add(charts, {"Thousands of positions a second", kMinutes}, reading_of(&Metric::positions_per_second, 1000));
  page.add(charts);

  page.add_heading("Settings");
  page.add(settings_grid(groups));
}

std::string run_report(std::span<const RunHistory> runs) {
  Page page(runs.size() == 1 ? "Starhop run " + runs[0].name : "Starhop runs compared");
  std::vector<RunGroup> groups;
  for (const RunHistory& run : runs) {
    groups.push_back({run.name, {&run}});
    if (run.selections.empty() && run.results.empty()) continue;
    page.add_heading(fmt::format("{}: {}", runs.size() == 1 ? "Result" : run.name, run.status()));
    for (const std::string& remark : run.remarks()) page.add_paragraph(remark);
    if (!run.selections.empty()) page.add(selection_grid(run.selections));
    if (run.results.empty()) continue;
    page.add(tally_grid(run.results));
    page.add_paragraph("The kept networks, with search. " + tally_caption(run.results));
    if (run.uniform_accuracy) page.add(accuracy_grid(run.results, *run.uniform_accuracy));
  }
  add_run_charts(page, groups);
  return page.html();
}

}  // namespace starhop
