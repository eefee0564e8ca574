#pragma once

#include <algorithm>
#include <vector>

#include "core/xiangqi/position.h"
#include "search/limits.h"

namespace starhop::xiangqi {

// With history gravity: the nearer an entry is to the limit, the less a bonus moves it.
inline void add_bonus(int16_t& entry, int bonus, int limit) { entry += bonus - entry * std::abs(bonus) / limit; }

// Which moves have caused cutoffs lately. A move is known by its class, which is its piece and its destination.
class History {
 public:
  static constexpr int kLimit = 8192;  // of each entry, either way
  static constexpr int kNullMove = Position::kMoveClasses;

  // The three tables that score one node's quiet moves, each by class.
  struct Quiet {
    int16_t* main;
    int16_t* counter;
    int16_t* follow_up;

    int score(int move_class) const { return main[move_class] + counter[move_class] + follow_up[move_class]; }
  };

  void clear() {
    main_ = {};
    captures_ = {};
    killers_ = {};
    std::ranges::fill(continuations_, 0);
  }

  // After moves of these classes, one and two plies before.
  Quiet quiet(int previous, int before_previous) {
    return {main_.data(), &continuations_[previous * 40503U % kContinuations],
            &continuations_[(before_previous * 25117U + 12345) % kContinuations]};
  }

  int16_t& capture(const Position& position, Move move) {
    return captures_[position.move_class(move)][kind_of(position.slot_at(move.to))];
  }

  const std::array<Move, 2>& killers(int ply) const { return killers_[ply]; }
  void add_killer(int ply, Move move) {
    if (killers_[ply][0] != move) killers_[ply] = {move, killers_[ply][0]};
  }

 private:
  // Few pairs of moves occur in one search, so their rows overlap in a table that fits the cache.
  static constexpr size_t kContinuations = 1 << 17;

  std::array<int16_t, Position::kMoveClasses> main_{};
  std::array<std::array<int16_t, kKinds>, Position::kMoveClasses> captures_{};
  std::vector<int16_t> continuations_ = std::vector<int16_t>(kContinuations + Position::kMoveClasses);
  std::array<std::array<Move, 2>, kMaxDepth + 1> killers_{};
};

}  // namespace starhop::xiangqi
