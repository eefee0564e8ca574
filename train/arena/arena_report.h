#pragma once

#include <nlohmann/json_fwd.hpp>

#include "train/arena/standings.h"

namespace starhop {

// An arena's results, for each number of seats, in each of the forms it is written in.
class ArenaReport {
 public:
  ArenaReport(ArenaConfig config, std::vector<Standings> results)
      : config_(std::move(config)), results_(std::move(results)) {}

  // Games do not store their times, so a tournament with nothing left to play takes them from its last report.
  void recall_times(const Path& folder);
  void save(const Path& folder) const;

  std::span<const Standings> results() const { return results_; }
  std::string text() const;
  nlohmann::json json() const;

 private:
  std::vector<std::string> summary(const Standings& standings) const;
  std::string csv() const;
  std::string html() const;

  ArenaConfig config_;
  std::vector<Standings> results_;
};

}  // namespace starhop
