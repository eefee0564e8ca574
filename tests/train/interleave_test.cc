#include "train/selfplay/interleave.h"

#include <gtest/gtest.h>

#include <mutex>

#include "search/network/batch_evaluator.h"

namespace starhop {
namespace {

// Each answer is its question plus a number that tells the model.
class Echo final : public BatchEvaluator {
 public:
  explicit Echo(int mark) : mark_(mark) {}

  void evaluate(EvaluationBatch& batch) const override {
    batch.values.clear();
    batch.logits.clear();
    for (const int32_t feature : batch.features) batch.values.push_back(static_cast<float>(feature + mark_));
    for (const uint16_t action : batch.actions) batch.logits.push_back(static_cast<float>(action + mark_));
    const std::scoped_lock lock(mutex_);
    sizes.push_back(batch.size());
  }

  mutable std::vector<size_t> sizes;

 private:
  int mark_;
  mutable std::mutex mutex_;
};

TEST(Interleave, GamesShareCallsAndGetTheirOwnAnswers) {
  constexpr int kGames = 40;
  const std::array<Echo, 2> models = {Echo(0), Echo(1000)};
  std::vector<int> questions(kGames);
  interleave(kGames, 16, [&](size_t game) {
    for (int turn = 0; std::cmp_less_equal(turn, game % 7); ++turn) {
      const int question = static_cast<int>(10 * game) + turn;
      const size_t actions = game % 3;
      const size_t model = game / 2 % 2;
      EvaluationBatch batch{
          1, {question}, {0, 1}, std::vector<uint16_t>(actions, question), {0, static_cast<int>(actions)}};
      EvaluationQueue::evaluate(models[model], batch);
      const auto answer = static_cast<float>(question + 1000 * model);
      EXPECT_EQ(batch.values, std::vector{answer});
      EXPECT_EQ(batch.logits, std::vector(actions, answer));
      ++questions[game];
    }
  });
  for (int game = 0; game < kGames; ++game) EXPECT_EQ(questions[game], game % 7 + 1);
  for (const Echo& model : models) EXPECT_GE(std::ranges::max(model.sizes), 4);
}

}  // namespace
}  // namespace starhop
