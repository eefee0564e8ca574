#include <gtest/gtest.h>

#include "search/mcts/puct_search.h"
#include "tests/support/stones.h"

namespace starhop {
namespace {

// A uniform policy, and values that a test chooses from the number of stones left.
class MockModel final : public BatchEvaluator {
 public:
  explicit MockModel(std::function<float(int left, int turns_away)> value) : value_(std::move(value)) {}

  void evaluate(EvaluationBatch& batch) const override {
    largest_batch = std::max(largest_batch, batch.size());
    batch.logits.assign(batch.actions.size(), 0);
    batch.values.clear();
    for (const Feature left : batch.features)
      for (int turns_away = 0; turns_away < batch.seats; ++turns_away) batch.values.push_back(value_(left, turns_away));
  }

  mutable size_t largest_batch = 0;

 private:
  std::function<float(int, int)> value_;
};

SearchResult<Stones> search(const std::shared_ptr<MockModel>& model, const Stones& position, const Limits& limits) {
  PositionHistory<Stones> history(position);
  Rng rng(1);
  const SearchResult<Stones> result = PuctSearch<Stones>(model, {.exploration = 3}).choose(history, limits, rng);
  EXPECT_EQ(history.length(), 1);
  return result;
}

TEST(PuctSearch, FindsTheWinWithAModelThatKnowsNothing) {
  const auto model = std::make_shared<MockModel>([](int /*left*/, int /*turns_away*/) { return 0; });
  for (const int left : {1, 3, 5, 6, 7, 9, 10, 11}) {
    const SearchResult<Stones> result = search(model, Stones{left, 2}, {.nodes = 20'000});
    EXPECT_EQ(result.move(), left % 4);
    EXPECT_GT(result.score(), 10 * kScoreUnit);
  }
  EXPECT_GT(model->largest_batch, 4);
}

TEST(PuctSearch, BacksValuesUpToTheRightSeats) {
  // With ten stones left, the seat that has just moved is three moves ahead. With nine, the one before it is.
  const auto model = std::make_shared<MockModel>([](int left, int turns_away) {
    return (left == 10 && turns_away == 2) || (left == 9 && turns_away == 1) ? 3 : 0;
  });
  for (int seat = 0; seat < 3; ++seat) {
    const SearchResult<Stones> result =
        search(model, Stones{.left = 12, .players = 3, .turn = seat}, {.depth = 1, .nodes = 500});
    EXPECT_EQ(result.move(), 2);
    EXPECT_EQ(result.score(), 3 * kScoreUnit);
  }
}

TEST(PuctSearch, KeepsToItsBansAndToTheLowestLimit) {
  const auto model = std::make_shared<MockModel>([](int /*left*/, int /*turns_away*/) { return 0; });
  const std::array<MoveCode, 2> banned = {1, 3};
  EXPECT_EQ(search(model, Stones{3, 2}, {.nodes = 1, .banned = banned}).move(), 2);
}

}  // namespace
}  // namespace starhop
