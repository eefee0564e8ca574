// Positions as text.
#include "core/xiangqi/notation.h"
#include "core/xiangqi/position.h"

namespace starhop::xiangqi {
namespace {

char letter_of(Slot slot) {
  const char letter = kFenLetters[kind_of(slot)];
  return side_of(slot) == kRed ? letter : static_cast<char>(std::tolower(letter));
}

// Calls add(side, kind, square) for each piece.
template <class Add>
void read_board(std::string_view board, Add add) {
  if (board.ends_with("[]")) board.remove_suffix(2);
  const auto rows = split(board, "/");
  if (rows.size() != kRanks)
    throw InputError("a FEN has {} ranks with / between them, and this has {}", kRanks, rows.size());
  for (int rank = 0; rank < kRanks; ++rank) {
    const std::string_view row = rows[kRanks - 1 - rank];
    int64_t file = 0;
    for (const char letter : row) {
      const bool is_gap = letter >= '1' && letter <= '9';
      const int kind = kind_of_letter(letter);
      if (!is_gap && kind == kKinds)
        throw InputError("rank {}, {}: a rank holds the digits 1 to 9 and the letters KABENHRCP", rank, quote(row));
      if (!is_gap && file < kFiles)
        add(letter >= 'a' ? kBlack : kRed, static_cast<Kind>(kind), square_at(static_cast<int>(file), rank));
      file += is_gap ? letter - '0' : 1;
    }
    if (file != kFiles) throw InputError("rank {}, {}, has {} files; it needs {}", rank, quote(row), file, kFiles);
  }
}

}  // namespace

void Position::add(int side, Kind kind, Square square) {
  if ((kBoard.allowed[side][kind] & kBoard.bit[square]) == 0)
    throw InputError("a {} {} cannot stand on {}", kSideNames[side], kKindNames[kind], square_name(square));
  const auto own = squares_.begin() + side * kSlotsOfSide;
  const auto free = std::find(own + kFirstSlot[kind], own + kFirstSlot[kind + 1], kNoSquare);
  if (free == own + kFirstSlot[kind + 1]) {
    throw InputError("{} has too many {}s; the most is {}", kSideNames[side], kKindNames[kind],
                     kFirstSlot[kind + 1] - kFirstSlot[kind]);
  }
  // Soldiers cannot change files before the river.
  if (const Square behind = square - kFiles; kind == kSoldier && half_of(square) == side && slots_[behind] != kNoSlot &&
                                             half_of(behind) == side && side_of(slots_[behind]) == side &&
                                             kind_of(slots_[behind]) == kSoldier) {
    throw InputError("{} soldiers cannot stand on both {} and {}", kSideNames[side], square_name(behind),
                     square_name(square));
  }
  place(free - squares_.begin(), square);
}

Position Position::parse(std::string_view text, Rules /*rules*/, int ply) {
  static constexpr std::array<std::string_view, 3> kTurns = {"w", "b", "r"};
  const auto fields = split(text);
  if (fields.empty() || fields.size() > 6) throw InputError("a FEN has one to six fields");
  Position position;
  read_board(fields[0], [&](int side, Kind kind, Square square) { position.add(side, kind, square); });
  for (const int side : {kRed, kBlack})
    if (position.general(side) == kNoSquare) throw InputError("{} has no general", kSideNames[side]);

  if (fields.size() > 1)
    position.to_move_ = in_context("the side to move", [&] { return parse_choice(fields[1], kTurns) % 2; });
  // Some programs leave out the two fields that only chess needs.
  size_t first_counter = 2;
  while (first_counter < std::min<size_t>(fields.size(), 4) && fields[first_counter] == "-") ++first_counter;
  if (fields.size() > first_counter + 2)
    throw InputError("field {} of a FEN is always -, not {}", first_counter + 1, quote(fields[first_counter]));
  const auto counter = [&](size_t field, std::string_view name) {
    return field < fields.size() ? in_context(
                                       name, [&] { return parse_number(fields[field], 0, kLatestStartPly / 2); })
                                 : 0;
  };
  position.since_capture_ = counter(first_counter, "the plies since a capture");
  const int move_number = std::max(counter(first_counter + 1, "the move number"), 1);
  position.ply_ = ply > 0 ? ply : 2 * (move_number - 1) + position.to_move_;

  Position waiting = position;
  waiting.pass();
  if (waiting.in_check()) {
    throw InputError("the {} general is attacked or faces the other, and it is {}'s move", kSideNames[waiting.to_move_],
                     kSideNames[position.to_move_]);
  }
  return position;
}

std::string Position::text() const {
  std::string board;
  for (int rank = kRanks - 1; rank >= 0; --rank) {
    for (int file = 0; file < kFiles; ++file) {
      if (const Slot slot = slots_[square_at(file, rank)]; slot != kNoSlot) {
        board += letter_of(slot);
      } else if (file > 0 && board.back() <= '9') {
        ++board.back();
      } else {
        board += '1';
      }
    }
    board += rank > 0 ? '/' : ' ';
  }
  return fmt::format("{}{} - - {} {}", board, "wb"[to_move_], since_capture_, ply_ / 2 + 1);
}

std::string Position::picture() const {
  std::string picture;
  for (int rank = kRanks - 1; rank >= 0; --rank) {
    picture += fmt::format("{} ", rank);
    for (int file = 0; file < kFiles; ++file) {
      const Slot slot = slots_[square_at(file, rank)];
      picture += {' ', slot == kNoSlot ? '.' : letter_of(slot)};
    }
    picture += rank == kRanks / 2 ? "\n   ~~~~~~~~~~~~~~~~~\n" : "\n";
  }
  return picture + "   a b c d e f g h i\n";
}

}  // namespace starhop::xiangqi
