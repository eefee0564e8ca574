#pragma once

#include <deque>

#include "train/arena/standings.h"
#include "train/learner/train_job.h"
#include "train/report/sweep_report.h"

namespace starhop {

struct SweepConfig {
  Path baseline_file;                 // of training settings, if any
  std::vector<std::string> common;    // KEY=VALUE for every run
  std::vector<std::string> variants;  // KEY=VALUE, with spaces between several
  std::string game;
  int seeds = 2;
  int64_t games = 20'000;
  std::string search;  // for the tournament, in place of evaluation.progress_search
  int threads = 0;

  // Those from `game` on.
  Options options();
};

// Trains the baseline and each variant with every seed, and has all the runs meet in one arena.
class SweepJob {
 public:
  // Every run is checked now, so that a slip in the last does not wait for the others to be trained.
  SweepJob(SweepConfig config, Path folder);

  // Of the ranks that torchrun started, only the first gets an answer.
  std::optional<SweepReport> run(const OnMetric& on_metric = {}) const;

 private:
  Path run_folder(size_t variant, int seed) const { return folder_ / fmt::format("variant-{}-seed-{}", variant, seed); }
  std::string label(size_t variant) const { return variant == 0 ? "baseline" : config_.variants[variant]; }
  const std::string& search() const;
  void add_run(size_t variant, int seed);
  void compare(const Standings& standings, SweepReport& report) const;

  SweepConfig config_;  // with an empty variant in front, which is the baseline
  Path folder_;
  std::deque<TrainJob> runs_;  // by seed, and then by variant
};

}  // namespace starhop
