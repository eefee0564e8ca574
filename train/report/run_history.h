#pragma once

#include <optional>

#include "core/support/files.h"
#include "train/selfplay/tally.h"

namespace starhop {

// One line of a run's metrics.jsonl: the network for one number of seats, at one moment.
struct Metric {
  int seats = 0;
  double seconds = 0;  // of training
  int64_t games = 0;
  int64_t positions = 0;
  int64_t steps = 0;
  double learning_rate = 0;
  // These are means since the line before.
  std::optional<double> loss;  // none before the first step
  double mean_rounds = 0;
  double positions_per_second = 0;
  std::optional<double> validation_loss;
  std::vector<Tally> strength;  // with evaluation.progress_search
};

void to_json(nlohmann::json& json, const Metric& metric);
void from_json(const nlohmann::json& json, Metric& metric);

// What a run's folder says of how it went.
struct RunHistory {
  static constexpr std::string_view kMetricsFile = "metrics.jsonl";
  static constexpr std::string_view kResultsFile = "results.json";

  std::string name;
  std::vector<Metric> metrics;
  std::vector<Tally> results;  // once the run has finished

  static RunHistory load(const Path& folder);
  static std::vector<Tally> load_results(const Path& folder);
  void save(const Path& folder) const;
};

// A page that draws the runs together.
std::string run_report(std::span<const RunHistory> runs);

}  // namespace starhop
