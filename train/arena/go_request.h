#pragma once

#include "search/limits.h"

// The `go` command that asks an outside engine to keep to some limits.
namespace starhop {

inline std::string effort_limits(const Limits& limits) {
  std::string text;
  if (limits.nodes > 0) text += fmt::format(" nodes {}", limits.nodes);
  if (limits.depth > 0) text += fmt::format(" depth {}", limits.depth);
  return text;
}

// In CCP and UCI, where White is seat 0 and Black is any other.
inline std::string go_request(const Limits& limits, int seat) {
  std::string text = "go";
  if (!limits.clocks.empty()) {
    const GameClock& white = limits.clocks[0];
    const GameClock& black = limits.clocks[std::max(seat, 1)];
    text += fmt::format(" wtime {:.0f} btime {:.0f} winc {:.0f} binc {:.0f}", std::ceil(white.remaining),
                        std::ceil(black.remaining), white.increment, black.increment);
    if (limits.clocks[seat].moves_to_go > 0) text += fmt::format(" movestogo {}", limits.clocks[seat].moves_to_go);
  } else if (limits.movetime > 0) {
    text += fmt::format(" movetime {:.0f}", std::ceil(limits.movetime));
  }
  return text + effort_limits(limits) + "\n";
}

// In UCCI, which has no movetime, and whose clock counts in so many milliseconds.
inline std::string ucci_go_request(const Limits& limits, int seat, double unit) {
  if (limits.clocks.empty() && limits.movetime == 0) return "go" + effort_limits(limits) + "\n";
  if (limits.clocks.empty()) return fmt::format("go time {:.0f} movestogo 1\n", std::ceil(limits.movetime / unit));

  const auto clock_text = [&](std::string_view side, const GameClock& clock) {
    const std::string time = fmt::format(" {}time {:.0f}", side, std::max(std::floor(clock.remaining / unit), 1.0));
    return time + (clock.moves_to_go > 0
                       ? fmt::format(" {}movestogo {}", side, clock.moves_to_go)
                       : fmt::format(" {}increment {:.0f}", side, std::floor(clock.increment / unit)));
  };
  return "go" + clock_text("", limits.clocks[seat]) + clock_text("opp", limits.clocks[1 - seat]) + "\n";
}

}  // namespace starhop
