#pragma once

#include <optional>

#include "search/searches/scored_move.h"
#include "search/xiangqi/move_history.h"

namespace starhop::xiangqi {

// Gives a node's moves one at a time, the likeliest to cause a cutoff first.
class MovePicker {
 public:
  // The main search orders moves in these bands. Below them come the other quiet moves, by their history, with the
  // losing captures at 0.
  static constexpr Score kKiller = 4 * MoveHistory::kLimit;
  static constexpr Score kGoodCapture = 2 * kKiller;
  static constexpr Score kTableMove = 4 * kKiller;

  // For the main search.
  MovePicker(const Position& position, std::optional<Move> table_move, const MoveHistory& history, int previous_class,
             int ply) {
    const auto order = [&](Move move) -> Score {
      if (move == table_move) return kTableMove;
      if (position.captured_worth(move) > 0)
        return position.static_exchange(move) >= 0 ? kGoodCapture + mvv_lva(position, move) : 0;
      if (history.is_killer(ply, move)) return kKiller;
      return history.score(previous_class, position.move_class(move));
    };
    Position::MoveList moves;
    position.legal_moves(moves);
    for (const Move move : moves) moves_.push_back({order(move), move});
  }

  // For the quiescence search: the captures, or every evasion from check.
  MovePicker(const Position& position, bool in_check) {
    Position::MoveList moves;
    in_check ? position.legal_moves(moves) : position.captures(moves);
    for (const Move move : moves) moves_.push_back({mvv_lva(position, move), move});
  }

  bool has_next() const { return picked_ < moves_.size(); }
  ScoredMove<Position> next() { return pick_best(moves_, picked_++); }
  std::span<const ScoredMove<Position>> picked() const { return {moves_.data(), picked_}; }

 private:
  // Most valuable victim, least valuable attacker. Cheaper pieces have the lower classes.
  static Score mvv_lva(const Position& position, Move move) {
    const Score victim = 8 * position.captured_worth(move);
    const Score attacker = 16 * position.move_class(move) / Position::kMoveClasses;
    return victim - attacker;
  }

  StackList<ScoredMove<Position>, Position::MoveList::kCapacity> moves_;
  size_t picked_ = 0;
};

}  // namespace starhop::xiangqi
