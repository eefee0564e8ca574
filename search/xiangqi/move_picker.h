#pragma once

#include <bit>

#include "search/xiangqi/move_history.h"

namespace starhop::xiangqi {

// Gives a node's moves one at a time, the likeliest to cause a cutoff first. Each kind is generated only when its turn
// comes, since most nodes end after a move or two.
class MovePicker {
 public:
  enum class Stage : uint8_t { kTableMove, kGoodCaptures, kKillers, kQuiets, kBadCaptures };

  // For the main search. The table's move need not be legal.
  MovePicker(const Position& position, Move table_move, History& history, History::Quiet quiet, int ply)
      : position_(position),
        history_(history),
        quiet_(quiet),
        table_move_(table_move),
        killers_(history.killers(ply)) {}

  // For the quiescence search, which can call skip_quiets() before it begins.
  MovePicker(const Position& position, Move table_move, History& history)
      : position_(position),
        history_(history),
        quiet_(history.quiet(History::kNullMove, History::kNullMove)),
        table_move_(table_move) {}

  // Of the last move given.
  Stage stage() const { return stage_; }
  void skip_quiets() { skips_quiets_ = true; }

  // kNoMove when there are no more.
  Move next() {
    switch (stage_) {
      case Stage::kTableMove:
        if (next_++ == 0 && is_playable(table_move_)) return table_move_;
        begin_captures();
        [[fallthrough]];

      case Stage::kGoodCaptures:
        for (Move move; (move = take_best()) != kNoMove;) {
          if (move == table_move_) continue;
          if (is_good_capture(move)) return move;
          bad_captures_.push_back(move);
        }
        begin(Stage::kKillers);
        [[fallthrough]];

      case Stage::kKillers:
        while (next_ < killers_.size()) {
          const Move killer = killers_[next_++];
          if (killer != table_move_ && !position_.is_capture(killer) && is_playable(killer)) return killer;
        }
        begin_quiets();
        [[fallthrough]];

      case Stage::kQuiets:
        for (Move move; !skips_quiets_ && (move = take_best()) != kNoMove;)
          if (move != table_move_ && move != killers_[0] && move != killers_[1]) return move;
        begin(Stage::kBadCaptures);
        [[fallthrough]];

      case Stage::kBadCaptures:
        break;
    }
    return next_ < bad_captures_.size() ? bad_captures_[next_++] : kNoMove;
  }

 private:
  // A 16-bit score above a move, so that keys sort as scores do.
  using Key = int32_t;

  static Key key_of(int score, Move move) { return score * 65536 + std::bit_cast<uint16_t>(move); }

  bool is_playable(Move move) const {
    return move != kNoMove && (!skips_quiets_ || position_.is_capture(move)) && position_.is_legal(move);
  }

  bool is_good_capture(Move move) const {
    const Kind attacker = kind_of(position_.slot_at(move.from));
    const bool takes_enough = position_.captured_worth(move) >= 10 * worth(attacker, position_.to_move(), move.to);
    return takes_enough || position_.static_exchange(move) >= 0;
  }

  void begin(Stage stage) {
    stage_ = stage;
    next_ = 0;
    keys_.clear();
    last_key_ = INT32_MAX;
  }

  // Most valuable victim first, then by capture history, and then the least valuable attacker.
  void begin_captures() {
    begin(Stage::kGoodCaptures);
    Position::MoveList moves;
    position_.captures(moves);
    for (const Move move : moves) {
      int score = 16 * position_.captured_worth(move);
      score += history_.capture(position_, move) / 2;
      score -= kind_of(position_.slot_at(move.from));
      keys_.push_back(key_of(score, move));
    }
  }

  void begin_quiets() {
    begin(Stage::kQuiets);
    if (skips_quiets_) return;
    Position::MoveList moves;
    position_.quiet_moves(moves);
    keys_.resize(moves.size());
    for (size_t i = 0; i < moves.size(); ++i) keys_[i] = key_of(quiet_.score(position_.move_class(moves[i])), moves[i]);
  }

  // The highest key below the last one. Nothing is moved, so the loop is vectorised.
  Move take_best() {
    if (next_ == keys_.size()) return kNoMove;
    ++next_;
    Key best = INT32_MIN;
    for (const Key key : keys_) best = std::max(best, key < last_key_ ? key : INT32_MIN);
    last_key_ = best;
    return std::bit_cast<Move>(static_cast<uint16_t>(best));
  }

  const Position& position_;
  History& history_;
  History::Quiet quiet_;
  Move table_move_;
  std::array<Move, 2> killers_{};
  Stage stage_ = Stage::kTableMove;
  bool skips_quiets_ = false;
  size_t next_ = 0;  // within the stage
  Key last_key_ = INT32_MAX;
  StackList<Key, Position::MoveList::kCapacity> keys_;
  Position::MoveList bad_captures_;
};

}  // namespace starhop::xiangqi
