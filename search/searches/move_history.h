#pragma once

#include <vector>

#include "search/limits.h"
#include "search/score.h"

namespace starhop {

// Which quiet moves have been refuting lines lately, so that they can be tried first.
template <Duel G>
class MoveHistory {
 public:
  static constexpr int kMost = 8192;  // of merit, either way

  void clear() {
    std::ranges::fill(merit_, 0);
    std::ranges::fill(merit_in_reply_, 0);
    killers_ = {};
  }

  // Each of the two parts is within kMost.
  int merit(int previous_class, int move_class) const {
    return merit_[move_class] + merit_in_reply_[pair_index(previous_class, move_class)];
  }

  void reward(int previous_class, int move_class, int amount) {
    for (int16_t* merit : {&merit_[move_class], &merit_in_reply_[pair_index(previous_class, move_class)]})
      *merit = static_cast<int16_t>(*merit + amount - *merit * std::abs(amount) / kMost);
  }

  bool is_killer(int ply, G::Move move) const { return killers_[ply][0] == move || killers_[ply][1] == move; }

  void add_killer(int ply, G::Move move) {
    if (killers_[ply][0] != move) killers_[ply] = {move, killers_[ply][0]};
  }

 private:
  // Few pairs occur in one search, so rows overlap in a table that fits the cache.
  static constexpr size_t kPairs = 1 << 16;
  static size_t pair_index(int previous_class, int move_class) { return previous_class * 40503U % kPairs + move_class; }

  std::vector<int16_t> merit_ = std::vector<int16_t>(G::kMoveClasses);
  std::vector<int16_t> merit_in_reply_ = std::vector<int16_t>(kPairs + G::kMoveClasses);
  std::array<std::array<typename G::Move, 2>, kMaxDepth + 1> killers_{};
};

}  // namespace starhop
