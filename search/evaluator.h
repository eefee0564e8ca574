#pragma once

#include "core/position_history.h"
#include "search/game_traits.h"
#include "search/score.h"

namespace starhop {

template <Game G>
using MoveScores = std::array<Score, G::MoveList::kCapacity>;

// Estimates positions, and knows nothing of how games end. An evaluator may keep work from one call for the next, which
// never changes its answers, so it belongs to one thread.
template <class E, class G>
concept Evaluator = requires(E evaluator, const G& position, const G::MoveList& moves, int seat, MoveScores<G> scores) {
  { evaluator.values(position) } -> std::same_as<SeatScores>;
  // scores[i] = values(the position after moves[i])[seat], for much less than the cost of playing them.
  evaluator.score_moves(position, moves, seat, scores);
};

// Whether a race is being played on after its first win. A seat that finishes then has not won the game.
template <Game G>
bool is_decided(const G& position) {
  if constexpr (Race<G>)
    for (int seat = 0; seat < position.seats(); ++seat)
      if (position.has_finished(seat)) return true;
  return false;
}

// Whether the seat to move can finish with one move.
template <Race G>
bool can_finish(const G& position) {
  if (!position.may_win()) return false;
  typename G::MoveList moves;
  position.legal_moves(moves);
  return std::ranges::any_of(moves, [&](auto move) {
    G next = position;
    next.play(move);
    return next.has_finished(position.to_move());
  });
}

// What each move is worth to `seat`, exactly so if it wins the game for anyone. `ply` counts from the root.
template <Game G, Evaluator<G> E>
void score_moves(PositionHistory<G>& history, E& evaluator, const typename G::MoveList& moves, int seat, int ply,
                 MoveScores<G>& scores) {
  const G& position = history.position();
  evaluator.score_moves(position, moves, seat, scores);
  if (!position.may_win()) return;
  for (size_t i = 0; i < moves.size(); ++i) {
    if (!position.may_win(moves[i])) [[likely]]
      continue;
    if (const Result result = history.result_after(moves[i]); result.over())
      scores[i] = score_of(result, seat, ply + 1);
  }
}

}  // namespace starhop
