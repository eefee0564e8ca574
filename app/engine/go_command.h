#pragma once

#include <vector>

#include "search/limits.h"

namespace starhop {

struct GoCommand {
  // What the engine has been told beforehand.
  struct Context {
    int seat = 0;
    Limits own_limits;      // these hold if the command gives none
    double clock_unit = 1;  // in milliseconds
    double overhead = GameClock::kUsualOverhead;
  };

  Limits limits;
  bool infinite = false;                       // the answer waits for `stop`
  bool ponder = false;                         // the answer waits for `stop` or `ponderhit`
  std::vector<std::string_view> search_moves;  // if any, the choice is among these

  // From the words after `go`. Throws InputError.
  static GoCommand parse(std::span<const std::string_view> words, const Context& context);
};

}  // namespace starhop
