#pragma once

#include <bit>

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

  // Returns the move's index.
  template <Game G>
  size_t draw(const G::MoveList& moves, const MoveScores<G>& scores, uint64_t seed) const {
    static_assert(G::MoveList::kCapacity <= 1 << kIndexBits);
    const uint64_t multiplier = scramble(seed) | 1;  // multiply-shift hashing
    int best = INT32_MIN;
    for (size_t i = 0; i < moves.size(); ++i) {
      const Score noise = noise_[(std::bit_cast<uint16_t>(moves[i]) * multiplier + seed) >> 56];
      best = std::max(best, with_index(scores[i] + noise, i));
    }
    return index_in(best);
  }

 private:
  std::array<Score, 256> noise_;
};

}  // namespace starhop
