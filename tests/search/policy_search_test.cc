#include <gtest/gtest.h>

#include "search/mcts/gumbel_search.h"
#include "search/mcts/puct_search.h"
#include "tests/support/stones.h"

namespace starhop {
namespace {

// A test chooses its answers from the number of stones left.
class MockModel final : public BatchEvaluator {
 public:
  using Answer = std::function<float(int left, int other)>;

  // `value` is also given how many turns away the seat is, and `logit` the stones that the move takes.
  explicit MockModel(Answer value = level, Answer logit = level) : value_(std::move(value)), logit_(std::move(logit)) {}

  static float level(int /*left*/, int /*other*/) { return 0; }

  void evaluate(EvaluationBatch& batch) const override {
    largest_batch = std::max(largest_batch, batch.size());
    evaluations += batch.size();
    batch.logits.clear();
    batch.values.clear();
    for (size_t i = 0; i < batch.size(); ++i) {
      for (int turns_away = 0; turns_away < batch.seats; ++turns_away)
        batch.values.push_back(value_(batch.features[i], turns_away));
      for (int k = batch.action_offsets[i]; k < batch.action_offsets[i + 1]; ++k)
        batch.logits.push_back(logit_(batch.features[i], batch.actions[k]));
    }
  }

  mutable size_t largest_batch = 0;
  mutable size_t evaluations = 0;

 private:
  Answer value_;
  Answer logit_;
};

template <class Search>
struct PolicySearches : testing::Test {
  static SearchResult<Stones> search(const std::shared_ptr<MockModel>& model, const Stones& position,
                                     const Limits& limits, const SearchSettings& settings = {}, uint64_t seed = 1) {
    PositionHistory<Stones> history(position);
    Rng rng(seed);
    const SearchResult<Stones> result = Search(model, settings).choose(history, limits, rng);
    EXPECT_EQ(history.length(), 1);
    return result;
  }
};
using BothSearches = testing::Types<PuctSearch<Stones>, GumbelSearch<Stones>>;
TYPED_TEST_SUITE(PolicySearches, BothSearches);

// Of the result's visits, or of its improved policy.
double share_of(const SearchResult<Stones>& result, int taken) {
  const size_t place = std::ranges::find(result.moves, taken) - result.moves.begin();
  const double total = std::reduce(result.visits.begin(), result.visits.begin() + result.moves.size(), 0.0);
  return place < result.moves.size() ? result.visits[place] / total : 0;
}

// At two seats the one winning move leaves a multiple of four.
constexpr std::array kWonPositions = {5, 6, 7, 9, 10, 11};

TYPED_TEST(PolicySearches, FindTheWinWithAModelThatKnowsNothing) {
  const auto model = std::make_shared<MockModel>();
  for (const int left : kWonPositions) {
    const SearchResult<Stones> result =
        this->search(model, Stones{left, 2}, {.simulations = 5000}, {.exploration = 10});
    EXPECT_EQ(result.move(), left % 4);
    EXPECT_GT(result.score(), 10 * kScoreUnit);
  }
  EXPECT_GT(model->largest_batch, 4);
}

TYPED_TEST(PolicySearches, ImproveOnAnyPriorGivenTrueValues) {
  const auto value = [](int left, int turns_away) { return (left % 4 != 0) == (turns_away == 0) ? 2.0F : -2.0F; };
  for (uint64_t seed = 0; seed < 40; ++seed) {
    const auto logit = [seed](int left, int taken) {
      return static_cast<float>(2 * Rng(seed, 4 * left + taken).unit());
    };
    const auto model = std::make_shared<MockModel>(value, logit);
    for (const int left : kWonPositions) {
      double total = 0;
      for (int taken = 1; taken <= 3; ++taken) total += std::exp(logit(left, taken));
      const double prior = std::exp(logit(left, left % 4)) / total;

      const SearchResult<Stones> result = this->search(model, Stones{left, 2}, {.simulations = 24});
      EXPECT_GT(share_of(result, left % 4), prior) << left << " stones, seed " << seed;
      EXPECT_EQ(result.move(), left % 4);
    }
  }
}

TYPED_TEST(PolicySearches, BackValuesUpToTheRightSeats) {
  // With ten stones left, the seat that has just moved is three moves ahead. With nine, the one before it is.
  const auto model = std::make_shared<MockModel>([](int left, int turns_away) {
    return (left == 10 && turns_away == 2) || (left == 9 && turns_away == 1) ? 3 : 0;
  });
  for (int seat = 0; seat < 3; ++seat) {
    const SearchResult<Stones> result =
        this->search(model, Stones{.left = 12, .players = 3, .turn = seat}, {.depth = 1, .simulations = 100});
    EXPECT_EQ(result.move(), 2);
    EXPECT_EQ(result.score(), 3 * kScoreUnit);
  }
}

// From five stones at three seats, taking two or three lets the next seat win, and taking one lets the seat after it.
TYPED_TEST(PolicySearches, LetEachSeatPlayForItself) {
  for (int seat = 0; seat < 3; ++seat) {
    const SearchResult<Stones> result =
        this->search(std::make_shared<MockModel>(), Stones{.left = 5, .players = 3, .turn = seat},
                     {.simulations = 2000}, {.exploration = 10});
    EXPECT_LT(result.score(), -10 * kScoreUnit);
  }
}

TYPED_TEST(PolicySearches, KeepToTheirLimitsAndBans) {
  const std::array<MoveCode, 2> banned = {1, 3};
  EXPECT_EQ(this->search(std::make_shared<MockModel>(), Stones{3, 2}, {.nodes = 1, .banned = banned}).move(), 2);
  for (const int simulations : {1, 2, 3, 7, 20}) {
    const auto model = std::make_shared<MockModel>();
    this->search(model, Stones{12, 2}, {.depth = 3, .simulations = simulations});  // too shallow to end the game
    EXPECT_EQ(model->evaluations, 1 + simulations);
  }
}

TYPED_TEST(PolicySearches, VaryOnlyWithRootNoise) {
  const auto model =
      std::make_shared<MockModel>(MockModel::level, [](int /*left*/, int taken) { return 0.1F * taken; });
  for (const double noise : {0, 1}) {
    std::set<int> chosen;
    for (uint64_t seed = 0; seed < 40; ++seed)
      chosen.insert(
          this->search(model, Stones{12, 2}, {.depth = 1, .simulations = 8}, {.root_noise = noise}, seed).move());
    EXPECT_EQ(chosen, noise > 0 ? std::set({1, 2, 3}) : std::set({3}));
  }
}

TEST(GumbelSearch, DrawsFromThePolicyIfTheValuesAreLevel) {
  constexpr int kDraws = 6000;
  const auto model =
      std::make_shared<MockModel>(MockModel::level, [](int /*left*/, int taken) { return std::log(taken); });
  std::array<int, 4> counts{};
  for (int seed = 0; seed < kDraws; ++seed)
    ++counts[PolicySearches<GumbelSearch<Stones>>::search(model, Stones{12, 2}, {.simulations = 4}, {.root_noise = 1},
                                                          seed)
                 .move()];
  for (int taken = 1; taken <= 3; ++taken) EXPECT_NEAR(counts[taken], kDraws * taken / 6.0, 150);
}

TEST(Rng, DrawsFromTheGammaDistribution) {
  constexpr int kDraws = 40'000;
  Rng rng(1);
  for (const double shape : {0.15, 1.0, 3.0}) {
    double mean = 0;
    double variance = 0;
    for (int i = 0; i < kDraws; ++i) {
      const double drawn = rng.gamma(shape);
      mean += drawn / kDraws;
      variance += (drawn - shape) * (drawn - shape) / kDraws;
    }
    EXPECT_NEAR(mean / shape, 1, 0.05);
    EXPECT_NEAR(variance / shape, 1, 0.15);
  }
}

}  // namespace
}  // namespace starhop
