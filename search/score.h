#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <span>

#include "core/game.h"
#include "core/support/random.h"

namespace starhop {

// What a position is worth to one seat, in 1/256 of the game's unit. In a race the unit is a lead of one move over the
// mean of the other seats. Every score fits 16 bits.
using Score = int32_t;
using SeatScores = std::array<Score, kMaxSeats>;

inline constexpr Score kScoreUnit = 256;
inline constexpr Score kLargestEstimate = 25000;
inline constexpr Score kWinScore = 30000;  // less one for each ply until the win
inline constexpr Score kInfinity = 32000;
inline constexpr Score kNoScore = INT16_MIN;

constexpr bool is_estimate(Score score) { return score >= -kLargestEstimate && score <= kLargestEstimate; }
constexpr bool is_win(Score score) { return score > kLargestEstimate; }
constexpr bool is_loss(Score score) { return score < -kLargestEstimate; }

// For a game that ends `plies` after the root.
constexpr Score score_of(Result result, int seat, int plies) {
  if (result.winner == kNoSeat) return 0;
  return result.winner == seat ? kWinScore - plies : plies - kWinScore;
}

// The softmax of scores / scale.
inline void to_shares(std::span<const Score> scores, float scale, float* shares) {
  const Score top = std::ranges::max(scores);
  float total = 0;
  for (size_t i = 0; i < scores.size(); ++i) total += shares[i] = std::exp(static_cast<float>(scores[i] - top) / scale);
  for (size_t i = 0; i < scores.size(); ++i) shares[i] /= total;
}

// A score above its index, so that the highest takes no branch to find.
inline constexpr int kIndexBits = 10;
constexpr int with_index(Score score, size_t index) { return (score << kIndexBits) | static_cast<int>(index); }
constexpr size_t index_in(int packed) { return packed & ((1 << kIndexBits) - 1); }

// Calls take(place, index) for the highest `wanted` of the first `count` scores, in order.
template <size_t kRoom, class Take>
void for_highest(const std::array<Score, kRoom>& scores, size_t count, size_t wanted, Take take) {
  static_assert(kRoom <= 1 << kIndexBits);
  int above = INT32_MAX;
  for (size_t place = 0; place < wanted; ++place) {
    int top = INT32_MIN;
    for (int i = 0; i < static_cast<int>(count); ++i) {
      const int packed = with_index(scores[i], i);
      top = std::max(top, packed < above ? packed : INT32_MIN);
    }
    take(place, index_in(above = top));
  }
}

// The index of the highest score, with ties drawn uniformly.
template <size_t kRoom>
size_t draw_best(const std::array<Score, kRoom>& scores, size_t count, Rng& rng) {
  Score top = scores[0];
  for (size_t i = 1; i < count; ++i) top = std::max(top, scores[i]);
  std::array<uint16_t, kRoom> tied;
  size_t ties = 0;
  for (size_t i = 0; i < count; ++i) {
    tied[ties] = i;
    ties += scores[i] == top;
  }
  return tied[rng.below(ties)];
}

}  // namespace starhop
