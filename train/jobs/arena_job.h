#pragma once

#include "train/arena/arena_report.h"

namespace starhop {

// A tournament for each number of seats.
class ArenaJob {
 public:
  // The games and reports go into `out`, which is resumed, unless it is empty. Throws InputError at anything wrong.
  ArenaJob(ArenaConfig config, const Options& given, std::vector<PlayerSpec> players, Path out = {});

  ArenaReport run() const;

 private:
  ArenaConfig config_;
  std::vector<PlayerSpec> players_;
  Path out_;
  bool has_seats_;
};

}  // namespace starhop
