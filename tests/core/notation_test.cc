#include "tests/support/positions.h"

namespace starhop {
namespace {

TEST(Notation, PositionsAndMovesReadBack) {
  for (const int seats : kSeatCounts) {
    for (const Position& position : wandering_game(seats, Rules::kHouse, seats)) {
      const Position read = Position::parse(position.text(), Rules::kHouse);
      ASSERT_EQ(read.hash(), position.hash());
      Position::MoveList moves;
      position.legal_moves(moves);
      for (const auto move : moves) {
        ASSERT_EQ(read.parse_move(position.move_text(move)), move);
        ASSERT_EQ(read.decode(read.encode(move)), move);
      }
    }
  }
}

TEST(Notation, AMoveShowsAShortestRoute) {
  const Position position =
      position_of({{0, 1, 2, 3, 4, 5, 6, 7, 8, 28}, {111, 112, 113, 114, 115, 116, 117, 118, 119, 120}}, 0);
  EXPECT_EQ(position.move_text(position.parse_move("3-39")), "3-16-39");
  EXPECT_EQ(position.move_text(position.parse_move("6-14")), "6-14");
}

TEST(Notation, ALongJumpShowsItsRoute) {
  // Holes 56 to 64 are the middle row.
  const Position position = position_of(
      {{0, 1, 2, 3, 4, 5, 6, 7, 8, 56}, {58, 61, 113, 114, 115, 116, 117, 118, 119, 120}}, 0, Rules::kLongJump);
  EXPECT_EQ(position.move_text(position.parse_move("56-62")), "56-60-62");
  EXPECT_REFUSED(Position::parse(position.text()).parse_move("56-60"), "not a legal move");
}

TEST(Notation, FaultsAreNamed) {
  const std::string start = Position::start(2).text();
  EXPECT_REFUSED(Position::parse(start.substr(1)), "120 holes");
  EXPECT_REFUSED(Position::parse("x" + start.substr(1)), "hole 0");
  EXPECT_REFUSED(Position::parse("." + start.substr(1)), "seat 0 has 9 marbles");
  EXPECT_REFUSED(Position::parse("4" + start.substr(1)), "2, 3, 4, 6");
  EXPECT_REFUSED(Position::parse(start.substr(0, 122) + "2"), "seat to move");
  EXPECT_REFUSED(Position::parse(std::string(121, '.') + " 0"), "number of seats");
  EXPECT_REFUSED(Position::start(3, Rules::kCcerl), "ccerl");
  for (const char* text : {"", "6", "6-", "-6-14", "6-121", "6-x"})
    EXPECT_REFUSED(Position::start(2).parse_move(text), "not a move");
  for (const char* text : {"6-6", "0-0", "0-14", "111-102"})
    EXPECT_REFUSED(Position::start(2).parse_move(text), "not a legal move");
}

}  // namespace
}  // namespace starhop
