#pragma once

#include "core/line.h"

namespace starhop {

// The number of lines of exactly `depth` moves from here. A game that has been won has no moves; draws are not
// looked at, as is usual for such counts.
template <Game G>
uint64_t perft(const G& position, int depth) {
  if (depth == 0) return 1;
  if (depth == 1) return position.count_moves();
  typename G::MoveList moves;
  position.legal_moves(moves);
  uint64_t lines = 0;
  for (const auto move : moves) {
    G next = position;
    next.play(move);
    if (position.may_win(move) && G::judge({&next, 1}).winner != kNoSeat) continue;
    lines += depth == 2 ? next.count_moves() : perft(next, depth - 1);
  }
  return lines;
}

}  // namespace starhop
