#include "search/searches/habits.h"

#include "search/entrants.h"
#include "tests/support/networks.h"

namespace starhop {
namespace {

// Seat 1 takes the most progress, and the others follow the shipped network.
class HabitsTest : public testing::Test {
 protected:
  HabitsTest() {
    const auto greedy = [](std::shared_ptr<const QuantisedNetwork> network) {
      return search_entrant<Position>("", std::move(network), {.strategy = Strategy::kGreedy}, {}).make();
    };
    const std::array players = {greedy(network_), greedy(nullptr), greedy(network_)};
    Rng rng(1);
    while (history_.length() <= 30)
      history_.play(players[history_.position().to_move()]->choose(history_, {}, rng).move());
  }

  std::shared_ptr<const QuantisedNetwork> network_ = shipped_network<Position>(3);
  NetworkEvaluator<Position> evaluator_{network_};
  PositionHistory<Position> history_{Position::start(3)};
};

TEST_F(HabitsTest, TellASimpleOpponentFromAnEqual) {
  Habits<Position> habits;
  habits.observe(history_.positions(), evaluator_);
  EXPECT_EQ(habits.carelessness(0), 0);
  EXPECT_EQ(habits.carelessness(1), 1);
  EXPECT_EQ(habits.carelessness(2), 0);
}

TEST_F(HabitsTest, CountEachMoveOnceAndForgetAnotherGame) {
  Habits<Position> stepwise;
  for (const size_t length : {1, 4, 4, 7, 10, 31, 4}) {
    Habits<Position> fresh;
    fresh.observe(history_.positions().first(length), evaluator_);
    stepwise.observe(history_.positions().first(length), evaluator_);
    for (const int seat : {1, 2}) EXPECT_EQ(stepwise.carelessness(seat), fresh.carelessness(seat)) << length;
  }
}

}  // namespace
}  // namespace starhop
