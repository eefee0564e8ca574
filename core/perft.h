#pragma once

#include "core/position_history.h"

namespace starhop {

template <Game G>
uint64_t perft(const G& position, int depth);

// Those of perft(position, depth + 1) that begin with this move.
template <Game G>
uint64_t perft_after(const G& position, typename G::Move move, int depth) {
  G next = position;
  next.play(move);
  // In a duel, the loser has no moves anyway.
  if (!Duel<G> && position.may_win(move) && G::judge({&next, 1}).winner != kNoSeat) return 0;
  return depth == 1 ? next.count_moves() : perft(next, depth);
}

// The number of lines of exactly `depth` moves, which is at least 1. A won game has no moves. Draws are not looked at,
// as is usual for such counts.
template <Game G>
uint64_t perft(const G& position, int depth) {
  if (depth == 1) return position.count_moves();
  typename G::MoveList moves;
  position.legal_moves(moves);
  uint64_t lines = 0;
  for (const auto move : moves) lines += perft_after(position, move, depth - 1);
  return lines;
}

}  // namespace starhop
