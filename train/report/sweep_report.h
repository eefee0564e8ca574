#pragma once

#include "train/report/run_report.h"

namespace starhop {

// How the variants of a sweep compare.
struct SweepReport {
  static constexpr std::string_view kFile = "sweep.json";

  struct Row {
    std::string variant;
    int seats = 0;
    double elo = 0;             // over the baseline, as a mean of the seeds
    std::vector<double> seeds;  // each one's
    double margin = 0;          // of the games alone
  };

  std::vector<Row> rows;
  int64_t adjudicated = 0;
  std::vector<std::string> remarks;

  static SweepReport load(const Path& folder);
  // Also writes the table as CSV, and a page with each variant's curves.
  void save(const Path& folder, std::span<const RunGroup> variants) const;

  nlohmann::json json() const;
  std::string text(const Path& folder) const;
};

}  // namespace starhop
