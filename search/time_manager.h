#pragma once

#include <string>
#include <string_view>

// Clocks, and how long to think with one. All times are in milliseconds.
namespace starhop {

// One player's clock.
struct GameClock {
  // What a GUI, a pipe or a busy machine may add to each move.
  static constexpr double kUsualOverhead = 10;

  double remaining = 0;
  double increment = 0;
  int moves_to_go = 0;  // until the next time control, or 0 if there is none
};

struct TimeControl {
  int moves = 0;  // `base` is added again after so many, unless this is 0
  double base = 0;
  double increment = 0;

  // From [MOVES/]SECONDS[+INCREMENT]. Throws InputError.
  static TimeControl parse(std::string_view text);
  // The same, as in PGN's TimeControl tag.
  std::string text() const;

  GameClock start() const { return {base, increment, moves}; }
  // For a move that was made in time.
  void charge(GameClock& clock, double taken) const;
};

// An option's check: it leaves the text empty, or puts it into its usual form.
inline void check_time_control(std::string& text) {
  if (!text.empty()) text = TimeControl::parse(text).text();
}

struct TimeAllowance {
  double usual;    // for a move of ordinary difficulty
  double longest;  // for any
};

TimeAllowance allot_time(const GameClock& clock, double overhead);

}  // namespace starhop
