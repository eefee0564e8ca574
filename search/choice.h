// Ways to pick among scored moves. None takes an empty list.
#pragma once

#include "core/support/random.h"
#include "search/score.h"

namespace starhop {

inline constexpr size_t kMostChoices = 1024;

// The index of the highest score, with ties drawn uniformly.
size_t draw_best(std::span<const Score> scores, Rng& rng);

// Fills `order` with the indices of the highest scores, best first.
void rank_best(std::span<const Score> scores, std::span<uint16_t> order);

// The index of the first of the highest.
size_t index_of_max(std::span<const float> values);
// Turns logits into probabilities.
void softmax_in_place(std::span<float> logits);

// Draws a move from the softmax of scores, as the highest score plus Gumbel noise. A move's noise depends only on the
// move and the seed, so lines that differ a little get the same replies wherever those are still on offer.
class NoisyChoice {
 public:
  // In the game's units.
  explicit NoisyChoice(double temperature);

  // A move that is farther than this below the best is never drawn.
  Score reach() const { return noise_.back() - noise_.front(); }

  // Returns the move's index.
  template <Game G>
  size_t draw(const G::MoveList& moves, std::span<const Score> scores, uint64_t seed) const {
    static_assert(sizeof(typename G::Move) == sizeof(uint16_t) && G::MoveList::kCapacity <= kMostChoices);
    return draw(reinterpret_cast<const uint8_t*>(moves.data()), scores.first(moves.size()), seed);
  }

 private:
  size_t draw(const uint8_t* moves, std::span<const Score> scores, uint64_t seed) const;

  std::array<Score, 256> noise_;
};

}  // namespace starhop
