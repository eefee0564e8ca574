#pragma once

#include "search/evaluator.h"

namespace starhop {

// How a tree search expects the seats to choose. This base takes them all to think as the player does.
template <Game G>
class OpponentModel {
 public:
  virtual ~OpponentModel() = default;

  virtual void new_game() {}
  // Before each search, with the game so far. The seat to move is the player's own.
  virtual void observe(std::span<const G> /*positions*/) {}

  // The mover's policy, given the player's own scores for its moves.
  virtual void policy(const G& /*position*/, const G::MoveList& moves, const MoveScores<G>& scores,
                      MoveScores<G>& logits) const {
    std::copy_n(scores.begin(), moves.size(), logits.begin());
  }

  // From 0 to 1: how often the seat just draws a move from its policy. The rest of the time it finds what a search
  // does.
  virtual float sampling_rate(int /*seat*/) const { return 0; }
};

}  // namespace starhop
