#pragma once

#include <bit>
#include <numeric>

#include "core/chinese_checkers/variant.h"
#include "core/game.h"
#include "core/support/random.h"
#include "core/support/stack_list.h"

namespace starhop::checkers {

class Position {
 public:
  using Move = checkers::Move;
  using Rules = checkers::Rules;
  // A marble reaches at most 6 holes by a step and 36 by jumps. The generator writes up to 8 moves past the end.
  using MoveList = StackList<Move, kMarbles * 42 + 8>;
  // A seat's marbles, padded with kNoCell to a vector's length. A marble keeps its slot as it moves.
  using Marbles = std::array<Cell, 16>;

  static constexpr std::string_view kName = "chinese-checkers";
  static constexpr const auto& kRuleNames = checkers::kRuleNames;
  static constexpr std::string_view kRulesSummary =
      "standard, house, ccerl, long-jump and diamond-M-K, where M is 4 to 9 and K is 1, 2, 3, 4 or 6";
  static constexpr std::array<std::string_view, 1> kNotationNames = {"holes"};
  static constexpr int kRoundLimit = 150;

  static std::span<const int> seat_counts(Rules rules);
  static Position start(int seats, Rules rules = Rules::kStandard);

  const Variant& variant() const { return *variant_; }
  const Board& board() const { return variant_->board; }
  Rules rules() const { return variant_->rules; }
  int seats() const { return seats_; }
  int to_move() const { return to_move_; }
  int last_mover() const { return last_mover_; }
  int ply() const { return ply_; }
  uint64_t hash() const { return marbles_hash_ ^ scramble(to_move_ + kMaxSeats * finished_); }

  int home(int seat) const { return kHomePoint[seats_][seat]; }
  int distance(int seat, Cell cell) const { return board().distance[home(seat)][cell]; }
  const Marbles& slots(int seat) const { return marbles_[seat]; }
  std::span<const Cell> marbles(int seat) const { return std::span(marbles_[seat]).first(board().marbles); }
  const std::array<uint64_t, kClasses>& occupied() const { return occupied_; }
  bool is_occupied(Cell cell) const { return (occupied_[class_of(cell)] & bit_of(cell)) != 0; }
  int owner(Cell cell) const;

  void legal_moves(MoveList& moves) const;
  // The moves that do not take a marble farther from its target, or all of them if there is no such move.
  void promising_moves(MoveList& moves) const;
  int count_moves() const;
  bool is_legal(Move move) const;

  void play(Move move);
  void give_turn_to(int seat) { to_move_ = seat; }
  // Two marbles stay where they are, and change owners.
  void trade(int seat, int slot, int other_seat, int other_slot);

  static Result judge(std::span<const Position> history) {
    const Position& now = history.back();
    if (now.needs_history()) [[unlikely]]
      return judge_history(history, 2);
    return now.just_finished_ == kNoSeat ? Result{} : Result{Ending::kWin, now.just_finished_};
  }
  static Result judge_history(std::span<const Position> history, int recurrences);
  bool needs_history() const { return variant_->draws_by_repetition; }
  bool may_win() const {
    return std::accumulate(vacant_.begin(), vacant_.begin() + kPoints, false,
                           [](bool any, int holes) { return any | (holes == 1); });
  }
  bool may_win(Move move) const {
    const int point = board().point[move.to];
    return vacant_[point] == 1 && point != kHexagon;
  }
  bool has_finished(int seat) const { return ((finished_ >> seat) & 1) != 0; }
  float moves_to_go(int seat) const;
  float moves_spared(int seat) const;

  static Position parse(std::string_view text, Rules rules = Rules::kStandard, int ply = 0);
  std::string text() const;
  std::string picture() const;
  Move parse_move(std::string_view text) const;
  std::string move_text(Move move) const;
  MoveCode encode(Move move) const { return 256 * board().hole[move.from] + board().hole[move.to]; }
  Move decode(MoveCode code) const;

 private:
  using Keys = std::array<std::array<uint64_t, kCells>, kMaxSeats>;
  static const Keys kKeys;

  Position(int seats, Rules rules);
  void place(int seat, int slot, Cell cell);
  int marbles_in_target(int seat) const;
  bool fills_target(int seat) const;
  void mark_finished(int seat);
  void note_filled(int point);

  std::array<uint64_t, kClasses> occupied_{};
  std::array<Marbles, kMaxSeats> marbles_{};
  uint64_t marbles_hash_ = 0;
  const Variant* variant_;
  int32_t ply_ = 0;
  std::array<uint8_t, kPoints + 1> vacant_;  // the empty holes of each point; the hexagon's count means nothing
  uint8_t seats_;
  uint8_t to_move_ = 0;
  uint8_t last_mover_;
  uint8_t finished_ = 0;  // a bit a seat
  int8_t just_finished_ = kNoSeat;
};

inline void Position::play(Move move) {
  const int mover = to_move_;
  using Vector [[gnu::vector_size(sizeof(Marbles))]] = Cell;
  const auto own = std::bit_cast<Vector>(marbles_[mover]);
  marbles_[mover] = std::bit_cast<Marbles>(own == move.from ? move.to : own);
  occupied_[class_of(move.from)] ^= bit_of(move.from);
  occupied_[class_of(move.to)] ^= bit_of(move.to);
  marbles_hash_ ^= kKeys[mover][move.from] ^ kKeys[mover][move.to];
  ++ply_;

  just_finished_ = kNoSeat;
  const int point = board().point[move.to];
  ++vacant_[board().point[move.from]];
  if (--vacant_[point] == 0 && point != kHexagon) [[unlikely]]
    note_filled(point);

  last_mover_ = mover;
  int next = mover;
  do next = next + 1 == seats_ ? 0 : next + 1;
  while (has_finished(next) && next != mover);
  to_move_ = next;
}

}  // namespace starhop::checkers

namespace starhop {

using ChineseCheckers = checkers::Position;
static_assert(Race<ChineseCheckers>);

}  // namespace starhop
