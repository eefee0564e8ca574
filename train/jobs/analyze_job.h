#pragma once

#include <nlohmann/json_fwd.hpp>

#include "train/config/job_config.h"

namespace starhop {

struct AnalyzeConfig {
  static constexpr int kUsualTop = 3;
  static constexpr int kMostTop = 500;

  JobConfig job;
  int top = kUsualTop;
  bool annotate = false;
  double save_seconds = 60;

  Options options();
  // The keys other than the job's.
  void declare(Options& options);
};

// Labels every position of a list, a dataset or some records. The output is a dataset, or a file if its name ends in
// .parquet, .jsonl or .pgn.
class AnalyzeJob {
 public:
  AnalyzeJob(AnalyzeConfig config, const Options& given, PlayerSpec player, Path source, Path out);

  // Resumes what an earlier process left. Throws InputError at anything wrong.
  nlohmann::json run() const;

 private:
  AnalyzeConfig config_;
  PlayerSpec player_;
  Path source_;
  Path out_;
  bool has_game_;
};

}  // namespace starhop
