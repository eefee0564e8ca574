#include "search/mcts/blend_model.h"
#include "search/players/entrants.h"
#include "tests/support/networks.h"

namespace starhop {
namespace {

// Seat 1 takes the most progress, and the others follow the shipped network.
class BlendModelTest : public testing::Test {
 protected:
  BlendModelTest() {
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

TEST_F(BlendModelTest, TellsASimpleOpponentFromAnEqual) {
  BlendModel<Position, NetworkEvaluator<Position>> model(evaluator_);
  model.observe(history_.positions());
  EXPECT_EQ(model.sampling_rate(0), 0);
  EXPECT_EQ(model.sampling_rate(1), 1);
  EXPECT_EQ(model.sampling_rate(2), 0);
}

TEST_F(BlendModelTest, CountsEachMoveOnceAndForgetsAnotherGame) {
  BlendModel<Position, NetworkEvaluator<Position>> stepwise(evaluator_);
  for (const size_t length : {1, 4, 4, 7, 10, 31, 4}) {
    BlendModel<Position, NetworkEvaluator<Position>> fresh(evaluator_);
    fresh.observe(history_.positions().first(length));
    stepwise.observe(history_.positions().first(length));
    for (const int seat : {1, 2}) EXPECT_EQ(stepwise.sampling_rate(seat), fresh.sampling_rate(seat)) << length;
  }
}

}  // namespace
}  // namespace starhop
