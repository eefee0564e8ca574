#pragma once

#include "search/limits.h"

namespace starhop {

// The clocks of one game. A seat need not have one.
class GameClocks {
 public:
  void start(int seat, const std::optional<TimeControl>& control) {
    controls_[seat] = control;
    if (control) clocks_[seat] = control->start();
  }

  bool has_clock(int seat) const { return controls_[seat].has_value(); }

  // Adds the seat's clock to its limits, which are good until its next move.
  void apply_to(Limits& limits, int seat) {
    if (!has_clock(seat)) return;
    // The protocols have no way to say that an opponent has no clock.
    for (int other = 0; other < kMaxSeats; ++other)
      if (!has_clock(other)) clocks_[other] = clocks_[seat];
    limits.think_by(clocks_[seat]);
    limits.clocks = clocks_;
  }

  // Returns whether the move was in time.
  bool charge(int seat, double milliseconds) {
    if (!has_clock(seat)) return true;
    const bool is_in_time = milliseconds <= clocks_[seat].remaining;
    controls_[seat]->charge(clocks_[seat], milliseconds);
    return is_in_time;
  }

 private:
  std::array<std::optional<TimeControl>, kMaxSeats> controls_;
  std::array<GameClock, kMaxSeats> clocks_;
};

}  // namespace starhop
