#include "tests/support/positions.h"

namespace starhop {
namespace {

Result result_after(const Position& start, std::string_view moves) {
  PositionHistory<Position> history(start);
  for (const auto move : split(moves)) {
    EXPECT_FALSE(history.result().over());
    history.play(history.position().parse_move(move));
  }
  return history.result();
}

const std::vector<int> kOneStepShort = {102, 112, 113, 114, 115, 116, 117, 118, 119, 120};
const std::vector<int> kOtherOneStepShort = {0, 1, 2, 3, 4, 5, 6, 7, 8, 18};
constexpr Result kFirstSeatWins{Ending::kWin, 0};

std::vector<int> middle_and(int hole) { return {47, 48, 49, 50, 51, 52, 53, 54, 56, hole}; }

TEST(Endings, FillingTheTargetWins) {
  const Position position = position_of({kOneStepShort, middle_and(57)}, 0);
  EXPECT_EQ(result_after(position, "102-111"), kFirstSeatWins);
  EXPECT_FALSE(result_after(position, "112-111").over());
}

TEST(Endings, AMarbleLeftAtHomeDoesNotBlock) {
  const Position position = position_of({{102, 60, 112, 113, 114, 115, 116, 117, 118, 119}, middle_and(120)}, 0);
  EXPECT_EQ(result_after(position, "102-111"), kFirstSeatWins);
}

TEST(Endings, AnotherSeatCanCompleteTheWin) {
  const Position position = position_of({{60, 112, 113, 114, 115, 116, 117, 118, 119, 120}, middle_and(102)}, 1);
  EXPECT_EQ(result_after(position, "102-111"), kFirstSeatWins);
}

TEST(Endings, ATargetFullOfOtherMarblesIsNoWin) {
  EXPECT_FALSE(result_after(Position::start(2), "6-14 111-102 14-6 102-111").over());
}

TEST(Endings, WithBothTargetsFullTheMoverWinsButCcerlFavoursSeatZero) {
  const std::vector<std::vector<int>> holes = {{0, 111, 112, 113, 114, 115, 116, 117, 118, 119},
                                               {1, 2, 3, 4, 5, 6, 7, 8, 9, 120}};
  EXPECT_EQ(result_after(position_of(holes, 0), "").winner, 1);
  EXPECT_EQ(result_after(position_of(holes, 1), "").winner, 0);
  EXPECT_EQ(result_after(position_of(holes, 0, Rules::kCcerl), "").winner, 0);
}

TEST(Endings, AFinishedSeatIsSkippedIfPlayGoesOn) {
  Position position = position_of({kOneStepShort, middle_and(57)}, 0);
  position.play(position.parse_move("102-111"));
  position.play(position.parse_move("47-37"));
  EXPECT_TRUE(position.has_finished(0));
  EXPECT_EQ(position.to_move(), 1);
}

TEST(Endings, CcerlDrawsIfTheSecondSeatCanFinishToo) {
  EXPECT_EQ(result_after(position_of({kOneStepShort, kOtherOneStepShort}, 0, Rules::kCcerl), "102-111").ending,
            Ending::kDeadHeat);
  EXPECT_EQ(result_after(position_of({kOneStepShort, kOtherOneStepShort}, 1, Rules::kCcerl), "18-9").winner, 1);
  EXPECT_EQ(result_after(position_of({kOneStepShort, kOtherOneStepShort}, 0, Rules::kHouse), "102-111"),
            kFirstSeatWins);
}

TEST(Endings, CcerlDrawsAtTheThirdRepetitionAndAtPly240) {
  const std::string shuffle = "6-14 111-102 14-6 102-111 ";
  EXPECT_EQ(result_after(Position::start(2, Rules::kCcerl), shuffle + shuffle).ending, Ending::kRepetition);
  EXPECT_FALSE(result_after(Position::start(2, Rules::kHouse), shuffle + shuffle).over());
  EXPECT_EQ(result_after(Position::parse(Position::start(2).text(), Rules::kCcerl, 238), "6-14 111-102").ending,
            Ending::kMoveLimit);
}

}  // namespace
}  // namespace starhop
