#pragma once

#include <optional>

#include "core/config/options.h"
#include "train/report/selection.h"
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
  std::optional<double> policy_loss;
  double mean_rounds = 0;
  double positions_per_second = 0;
  std::optional<double> validation_loss;
  std::vector<Tally> strength;  // with evaluation.progress_search
  std::optional<Accuracy> uniform_accuracy;
  // If a snapshot was taken: its folder within the run's, and its Elo over the anchor as it stood then.
  std::string snapshot;
  std::string anchor;
  Rating rating;
};

void to_json(nlohmann::json& json, const Metric& metric);
void from_json(const nlohmann::json& json, Metric& metric);

// Hears of each new measurement once it has been saved.
using OnMetric = std::function<void(const std::string& run, const Metric& metric)>;

// What a run's folder says of how it went.
struct RunHistory {
  static constexpr std::string_view kMetricsFile = "metrics.jsonl";
  static constexpr std::string_view kResultsFile = "results.json";

  std::string name;
  std::vector<Metric> metrics;
  Settings settings;
  std::vector<Selection> selections;  // none from Starhop 0.1.0
  bool is_finished = false;
  std::vector<Tally> results;  // of the kept networks, once the run has finished, unless it diverged
  std::optional<Accuracy> uniform_accuracy;
  std::string divergence;  // what went wrong, if the weights stopped being usable numbers

  static RunHistory load(const Path& folder);
  // All but the metrics, if the run has finished.
  void load_results(const Path& folder);
  void save(const Path& folder) const;

  // "improved", "not improved", "collapsed" or "diverged", and else "unfinished", or "finished" if it was not rated.
  std::string_view status() const;
  bool has_failed() const { return status() == "collapsed" || status() == "diverged"; }
  std::vector<std::string> remarks() const;
  // How it came out, as results.json has it and for a terminal.
  nlohmann::json summary() const;
  std::string summary_text() const;
};

}  // namespace starhop
