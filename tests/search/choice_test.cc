#include <set>

#include "tests/support/positions.h"

namespace starhop {
namespace {

TEST(Choice, RanksAndDrawsTheBestAtEveryLength) {
  on_each_vector_target([] {
    Rng rng(1);
    for (size_t count = 1; count < 70; ++count) {
      std::vector<Score> scores(count);
      for (Score& score : scores) score = (rng.below(9) - 8) * kInfinity / 8;
      std::vector<uint16_t> expected(count);
      std::iota(expected.begin(), expected.end(), 0);
      std::ranges::sort(expected, std::greater(), [&](uint16_t i) { return std::pair(scores[i], i); });
      std::vector<uint16_t> order(count);
      rank_best(scores, order);
      EXPECT_EQ(order, expected);

      std::set<size_t> drawn;
      for (int i = 0; i < 500; ++i) drawn.insert(draw_best(scores, rng));
      const auto ties = std::ranges::count(scores, scores[expected[0]]);
      EXPECT_EQ(drawn, std::set<size_t>(expected.begin(), expected.begin() + ties));
    }
  });
}

TEST(Choice, NoisyDrawsFollowTheSoftmaxAlikeOnEveryTarget) {
  constexpr int kDraws = 100'000;
  Position::MoveList moves;
  wandering_game(2, Rules::kStandard, 1).at(20).legal_moves(moves);
  MoveScores<Position> scores{};
  scores[1] = 2 * kScoreUnit;
  scores[moves.size() - 1] = 3 * kScoreUnit;
  std::vector<float> shares(moves.size());
  softmax({scores.data(), moves.size()}, kScoreUnit, shares.data());

  std::set<std::vector<int>> tallies;
  on_each_vector_target([&] {
    const NoisyChoice choice(1);
    Rng rng(1);
    std::vector<int> tally(moves.size());
    for (int i = 0; i < kDraws; ++i) ++tally.at(choice.draw<Position>(moves, scores, rng.next()));
    for (size_t i = 0; i < moves.size(); ++i) EXPECT_NEAR(tally[i], shares[i] * kDraws, 0.2 * shares[i] * kDraws);
    tallies.insert(tally);
  });
  EXPECT_EQ(tallies.size(), 1);
}

}  // namespace
}  // namespace starhop
