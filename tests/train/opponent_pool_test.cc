#include "train/learner/opponent_pool.h"

#include <gtest/gtest.h>

namespace starhop {
namespace {

// Of the other seats at four-seat tables, by name.
std::map<std::string, double> shares_drawn(const OpponentPool& pool) {
  constexpr int kGames = 4000;
  std::map<std::string, double> shares;
  for (int game = 0; game < kGames; ++game) {
    const Seating seating = pool.draw(game);
    EXPECT_EQ(seating[game % 4], 0);
    for (int seat = 0; seat < 4; ++seat)
      if (seat != game % 4)
        shares[seating[seat] == 0 ? "self" : pool.opponents()[seating[seat] - 1].name] += 1.0 / (3 * kGames);
  }
  return shares;
}

TEST(OpponentPool, DrawsByWeight) {
  OpponentPool pool({.selfplay = {.opponents = {"self", "hard,weight=2", "snapshots"}}}, 4);
  pool.prepare({});
  EXPECT_NEAR(shares_drawn(pool)["self"], 0.5, 0.02);
  pool.prepare(std::vector<Opponent>{{"old"}, {"new"}});
  auto shares = shares_drawn(pool);
  EXPECT_NEAR(shares["hard"], 0.5, 0.02);
  EXPECT_NEAR(shares["old"], 0.125, 0.02);
}

TEST(OpponentPool, SeatsTheHandEvaluationOnlyWhereSeatsAreOpposite) {
  const TrainConfig config{.selfplay = {.hand_share = 0.3}};
  OpponentPool pool(config, 4);
  pool.prepare({});
  EXPECT_NEAR(shares_drawn(pool)["hand,search=greedy"], 0.3, 0.02);
  EXPECT_TRUE(config.pool(3).empty());
}

TEST(OpponentPool, FavoursThoseWhoFinishAhead) {
  OpponentPool pool({.selfplay = {.opponents = {"easy", "hard"}}}, 4);
  pool.prepare({});
  // The network is in seat 1. It beats Easy three times in four, and Hard once.
  std::vector<OpponentPool::Results> results;
  for (int game = 0; game < 400; ++game) {
    const GameRecord record{
        .index = 1, .outcome = {0, 0, 0, 0}, .finished_at = {game % 4 == 0 ? 1 : 9, 5, game % 4 == 0 ? 9 : 1, 7}};
    results.push_back(pool.results_of(record, {1, 0, 2, 0}));
  }
  pool.record(results, {});
  pool.prepare({});
  EXPECT_NEAR(shares_drawn(pool)["hard"], 0.75, 0.02);
}

}  // namespace
}  // namespace starhop
