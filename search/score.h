#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <span>

#include "core/game.h"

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
constexpr bool is_loss(Score score) { return score < -kLargestEstimate && score != kNoScore; }

// From a number of the game's units.
inline Score to_estimate(float units) {
  const float scaled = std::clamp<float>(units * kScoreUnit, -kLargestEstimate, kLargestEstimate);
  return static_cast<Score>(scaled + std::copysign(0.5F, scaled));
}

// For a game that ends `plies` after the root.
constexpr Score score_of(Result result, int seat, int plies) {
  if (result.winner == kNoSeat) return 0;
  return result.winner == seat ? kWinScore - plies : plies - kWinScore;
}

// The softmax of scores / scale.
inline void softmax(std::span<const Score> scores, float scale, float* shares) {
  const Score top = std::ranges::max(scores);
  float total = 0;
  for (size_t i = 0; i < scores.size(); ++i) total += shares[i] = std::exp(static_cast<float>(scores[i] - top) / scale);
  for (size_t i = 0; i < scores.size(); ++i) shares[i] /= total;
}

}  // namespace starhop
