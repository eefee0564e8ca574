#include "tests/support/positions.h"

namespace starhop {
namespace {

// Moves at random, and notes the board that it was shown.
struct Witness final : Player<Position> {
  const SearchResult<Position>& choose(PositionHistory<Position>& history, const Limits& limits, Rng& rng) override {
    shown = history.position();
    return random.choose(history, limits, rng);
  }

  std::optional<SeatScores> values(const Position& position) override {
    return checkers::HandEvaluator::values(position);
  }

  RandomPlayer<Position> random;
  Position shown = Position::start(4);
};

// Seat 2, opposite seat 0, has two marbles at home and its next on `third`.
Position four_seats(int third) {
  return position_of({{15, 16, 38, 39, 40, 41, 42, 49, 50, 51},
                      {10, 11, 12, 13, 23, 24, 25, 35, 36, 46},
                      {115, 116, third, 0, 1, 2, 3, 4, 5, 6},
                      {74, 84, 85, 95, 96, 97, 107, 108, 109, 110}},
                     0);
}

TEST(Trader, TakesOverMarblesLeftAtHomeAndMovesOnlyItsOwn) {
  auto search = std::make_unique<Witness>();
  const Witness& witness = *search;
  const auto trader = checkers::with_trades(std::move(search));
  Rng rng(1);
  PositionHistory<Position> history(four_seats(60));
  for (int i = 0; i < 200; ++i) ASSERT_TRUE(history.position().is_legal(trader->choose(history, {}, rng).move()));
  std::string traded = history.position().text();
  std::swap(traded[15], traded[115]);
  std::swap(traded[16], traded[116]);
  EXPECT_EQ(witness.shown.text(), traded);
  EXPECT_EQ(witness.shown.hash(), Position::parse(traded).hash());

  // With its next marble short of half way, the two may still follow.
  history.restart(four_seats(70));
  trader->choose(history, {}, rng);
  EXPECT_EQ(witness.shown.text(), history.position().text());
}

}  // namespace
}  // namespace starhop
