#pragma once

#include "core/game.h"
#include "core/support/random.h"
#include "core/support/stack_list.h"
#include "core/xiangqi/board.h"

namespace starhop::xiangqi {

class Position {
 public:
  using Move = xiangqi::Move;
  // Chariots and cannons have 17 moves at most, horses 8, soldiers 3 and the rest 4. The generator writes up to 3
  // moves past the end.
  using MoveList = StackList<Move, 124>;
  enum class Rules : uint8_t { kStandard };
  enum Notation : uint8_t { kCoordinates, kWxf, kChinese };

  static constexpr std::string_view kName = "xiangqi";
  static constexpr std::array<std::string_view, 1> kRuleNames = {"standard"};
  static constexpr std::array<std::string_view, 3> kNotationNames = {"coordinates", "wxf", "chinese"};
  static constexpr int kRoundLimit = 5000;            // the rules end every game long before this
  static constexpr int kLongestWithoutCapture = 120;  // plies
  static constexpr int kMoveClasses = 2 * kKinds * kSquares;

  static std::span<const int> seat_counts(Rules rules);
  static Position start(int seats = 2, Rules rules = {});

  static Rules rules() { return {}; }
  static int seats() { return 2; }
  int to_move() const { return to_move_; }
  int last_mover() const { return to_move_ ^ 1; }
  int ply() const { return ply_; }
  uint64_t hash() const { return pieces_hash_ ^ -uint64_t{to_move_}; }

  Square square_of(Slot slot) const { return squares_[slot]; }
  const std::array<Square, kNoSlot>& squares() const { return squares_; }
  Slot slot_at(Square square) const { return slots_[square]; }
  Square general(int side) const { return squares_[side * kSlotsOfSide + kFirstSlot[kGeneral]]; }
  Bitboard pieces(int side) const { return pieces_[side]; }
  Bitboard occupied() const { return pieces_[kRed] | pieces_[kBlack]; }
  // A bit for each occupied place. There is an empty rank beyond each end of the board.
  unsigned on_rank(int rank) const { return ranks_[rank + 1]; }
  unsigned on_file(int file) const { return files_[file]; }

  void legal_moves(MoveList& moves) const;
  void promising_moves(MoveList& moves) const { legal_moves(moves); }
  void captures(MoveList& moves) const;
  void quiet_moves(MoveList& moves) const;
  int count_moves() const;
  bool is_legal(Move move) const;
  bool in_check() const;

  bool is_capture(Move move) const { return slots_[move.to] != kNoSlot; }
  // What the move captures, in hundredths of a soldier, and what is left of that once both sides have recaptured there
  // for as long as it pays.
  int captured_worth(Move move) const;
  int static_exchange(Move move) const;
  // The piece and its destination, as a number below kMoveClasses.
  int move_class(Move move) const { return (to_move_ * kKinds + kind_of(slots_[move.from])) * kSquares + move.to; }

  void play(Move move);
  void give_turn_to(int seat) { to_move_ = seat; }
  // A null move, and whether the side to move is unlikely to wish that it could make one.
  void pass();
  bool has_spare_moves() const;

  static Result judge(std::span<const Position> history);
  static Result judge_history(std::span<const Position> history, int repeats);
  // By the narrower definition of a chase, under which older datasets were played.
  static Result judge_as_version_1(std::span<const Position> history);
  // The plies back to where the last position stood `repeats` times before, or 0 if it has not stood so often.
  static size_t cycle_length(std::span<const Position> history, int repeats);
  // If nothing is captured.
  int plies_until_draw() const { return kLongestWithoutCapture - since_capture_; }
  // Whether other common rules call it drawn: after 100 plies without a capture, or with no attacker on either side.
  bool may_claim_draw() const;
  bool needs_history() const { return reversible_ > 0; }
  static bool may_win(Move /*move*/ = {}) { return true; }
  Position mirrored() const;

  static Position parse(std::string_view text, Rules rules = {}, int ply = 0);
  std::string text() const;
  std::string picture() const;
  Move parse_move(std::string_view text) const;
  std::string move_text(Move move, int notation = kCoordinates) const;
  static MoveCode encode(Move move) { return 256 * (move.from - kFirstSquare) + move.to - kFirstSquare; }
  Move decode(MoveCode code) const;

 private:
  using Keys = std::array<BySquare<uint64_t>, kNoSlot>;
  static const Keys kKeys;

  Position() { slots_.fill(kNoSlot); }
  void add(int side, Kind kind, Square square);
  void place(Slot slot, Square square);
  void remove(Slot slot, Square square);
  void toggle(Slot slot, Square square);

  std::array<Bitboard, 2> pieces_{};
  std::array<Square, kNoSlot> squares_{};
  std::array<Slot, kEndSquare> slots_;
  uint8_t to_move_ = kRed;
  std::array<uint16_t, kRanks + 2> ranks_{};
  std::array<uint16_t, kFiles> files_{};
  int32_t ply_ = 0;
  int32_t since_capture_ = 0;
  int32_t reversible_ = 0;  // plies since the last capture or pass, before which no position can recur
  uint64_t pieces_hash_ = 0;
};

inline void Position::toggle(Slot slot, Square square) {
  const int rank = kBoard.rank_number[square];
  const int file = kBoard.file_number[square];
  pieces_[side_of(slot)] ^= kBoard.bit[square];
  ranks_[rank + 1] ^= 1 << file;
  files_[file] ^= 1 << rank;
  pieces_hash_ ^= kKeys[slot][square];
}

inline void Position::place(Slot slot, Square square) {
  toggle(slot, square);
  squares_[slot] = square;
  slots_[square] = slot;
}

inline void Position::remove(Slot slot, Square square) {
  toggle(slot, square);
  squares_[slot] = kNoSquare;
  slots_[square] = kNoSlot;
}

inline void Position::play(Move move) {
  const Slot mover = slots_[move.from];
  ++ply_;
  ++since_capture_;
  ++reversible_;
  if (const Slot victim = slots_[move.to]; victim != kNoSlot) {
    remove(victim, move.to);
    since_capture_ = reversible_ = 0;
  }
  remove(mover, move.from);
  place(mover, move.to);
  to_move_ ^= 1;
}

inline void Position::pass() {
  ++ply_;
  reversible_ = 0;
  to_move_ ^= 1;
}

inline int Position::captured_worth(Move move) const {
  const Slot victim = slots_[move.to];
  return victim == kNoSlot ? 0 : 10 * worth(kind_of(victim), side_of(victim), move.to);
}

}  // namespace starhop::xiangqi

namespace starhop {

using Xiangqi = xiangqi::Position;
static_assert(Duel<Xiangqi>);

}  // namespace starhop
