#pragma once

#include "search/score.h"

namespace starhop {

// A move with the score it is tried in order of.
template <Game G>
struct ScoredMove {
  Score score;
  G::Move move;
  int16_t seat;
};

// Brings the best of moves[next...] to moves[next]. Most nodes try few moves, so this beats sorting.
template <class Moves>
auto pick_best(Moves& moves, size_t next) {
  size_t best = next;
  Score top = moves[next].score;
  for (size_t i = next + 1; i < moves.size(); ++i) {
    best = moves[i].score > top ? i : best;
    top = std::max(top, moves[i].score);
  }
  std::swap(moves[next], moves[best]);
  return moves[next];
}

}  // namespace starhop
