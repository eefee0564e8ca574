#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "search/limits.h"

namespace starhop {

struct GoCommand {
  Limits limits;
  bool infinite = false;                       // the answer waits for `stop`
  std::vector<std::string_view> search_moves;  // if any, the choice is among these

  // From the words after `go`. The player's own limits hold if none is given. The clock is in units of so
  // many milliseconds. Throws InputError.
  static GoCommand parse(std::span<const std::string_view> words, int seat, const Limits& own_limits,
                         double clock_unit);
};

}  // namespace starhop
