#pragma once

#include "search/evaluator.h"

namespace starhop {

// Draws a move from the softmax of scores, as the highest score plus Gumbel noise. A move's noise depends only on the
// move and the seed, so lines that differ a little get the same replies wherever those are still on offer.
class NoisyChoice {
 public:
  // In the game's units.
  explicit NoisyChoice(double temperature) {
    for (size_t i = 0; i < noise_.size(); ++i) {
      const double quantile = (static_cast<double>(i) + 0.5) / static_cast<double>(noise_.size());
      noise_[i] = static_cast<Score>(std::lround(-temperature * kScoreUnit * std::log(-std::log(quantile))));
    }
  }

  template <Game G>
  G::Move draw(const G::MoveList& moves, const MoveScores<G>& scores, uint64_t seed) const {
    constexpr int kIndexBits = 10;
    static_assert(G::MoveList::kCapacity <= 1 << kIndexBits);
    int best = INT32_MIN;  // the score above the index, so that finding the highest takes no branch
    for (size_t i = 0; i < moves.size(); ++i) {
      uint64_t bits = (G::encode(moves[i]) + seed) * 0x9e3779b97f4a7c15;
      bits = (bits ^ (bits >> 32)) * 0xbf58476d1ce4e5b9;
      best = std::max(best, ((scores[i] + noise_[bits >> 56]) << kIndexBits) | static_cast<int>(i));
    }
    return moves[best & ((1 << kIndexBits) - 1)];
  }

 private:
  std::array<Score, 256> noise_;
};

}  // namespace starhop
