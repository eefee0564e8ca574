#pragma once

#include <optional>
#include <string_view>

#include "search/score.h"

namespace starhop {

// The last that an outside engine has said of its best move.
struct EngineInfo {
  std::optional<Score> score;  // 100 of its centipawns are kScoreUnit
  int depth = 0;
  int64_t nodes = 0;

  // Takes what it can from an `info` line, and passes over any other.
  void read(std::string_view line);
};

}  // namespace starhop
