#pragma once

#include <vector>

#include "core/xiangqi/position.h"
#include "search/limits.h"

namespace starhop::xiangqi {

// The history heuristic, counter-move history and killer moves: which quiet moves have caused cutoffs lately. A move is
// known by its class, which is its piece and its destination.
class MoveHistory {
 public:
  static constexpr int kLimit = 8192;  // of each table's entries, either way
  static constexpr int kNullMove = Position::kMoveClasses;

  void clear() {
    std::ranges::fill(main_, 0);
    std::ranges::fill(counter_, 0);
    killers_ = {};
  }

  int score(int previous_class, int move_class) const {
    return main_[move_class] + counter_[counter_index(previous_class, move_class)];
  }

  // With history gravity: the nearer an entry is to the limit, the less a bonus moves it.
  void update(int previous_class, int move_class, int bonus) {
    for (int16_t* entry : {&main_[move_class], &counter_[counter_index(previous_class, move_class)]})
      *entry = static_cast<int16_t>(*entry + bonus - *entry * std::abs(bonus) / kLimit);
  }

  bool is_killer(int ply, Move move) const { return killers_[ply][0] == move || killers_[ply][1] == move; }

  void add_killer(int ply, Move move) {
    if (killers_[ply][0] != move) killers_[ply] = {move, killers_[ply][0]};
  }

 private:
  // Few pairs occur in one search, so rows overlap in a table that fits the cache.
  static constexpr size_t kCounterSize = 1 << 16;
  static size_t counter_index(int previous_class, int move_class) {
    return previous_class * 40503U % kCounterSize + move_class;
  }

  std::vector<int16_t> main_ = std::vector<int16_t>(Position::kMoveClasses);
  std::vector<int16_t> counter_ = std::vector<int16_t>(kCounterSize + Position::kMoveClasses);
  std::array<std::array<Move, 2>, kMaxDepth + 1> killers_{};
};

}  // namespace starhop::xiangqi
