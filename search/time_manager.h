#pragma once

#include <algorithm>

namespace starhop {

// One player's clock, in milliseconds.
struct GameClock {
  double remaining = 0;
  double increment = 0;
  double moves_to_go = 0;  // until the next time control, or 0 if there is none
};

// How long to think about the next move.
inline double allot_time(const GameClock& clock) {
  constexpr double kUsualMovesToGo = 20;
  const double moves_to_go = clock.moves_to_go > 0 ? clock.moves_to_go : kUsualMovesToGo;
  const double fair_share = clock.remaining / moves_to_go + clock.increment;
  const double most_to_risk = clock.remaining / 2;  // the increment comes only after the move
  return std::min(fair_share, most_to_risk);
}

}  // namespace starhop
