#include "search/players/entrants.h"
#include "tests/support/naive_checkers.h"
#include "train/selfplay/evaluation.h"

namespace starhop {
namespace {

Tally match(Level player, Level opponent, int seats, int games) {
  return evaluate(reference_entrant<Position>(player), reference_entrant<Position>(opponent), Position::start(seats),
                  games, 1);
}

// The expected figures were measured with an independent implementation, over at least 6,000 games each.
TEST(ReferencePlayers, WinAtTheKnownRates) {
  constexpr int kGames = 6000;
  const auto expect_rate = [](Level player, Level opponent, std::array<double, 4> rates) {
    for (size_t i = 0; i < rates.size(); ++i) {
      const double error_of_difference = std::sqrt(2 * rates[i] * (1 - rates[i]) / kGames);
      EXPECT_NEAR(match(player, opponent, kSeatCounts[i], kGames).share(), rates[i], 3 * error_of_difference)
          << kSeatCounts[i];
    }
  };
  expect_rate(Level::kNormal, Level::kEasy, {0.935, 0.801, 0.786, 0.632});
  expect_rate(Level::kHard, Level::kNormal, {0.960, 0.927, 0.742, 0.484});
}

TEST(ReferencePlayers, TakeTheKnownNumberOfRounds) {
  const auto expect_rounds = [](Level level, std::array<double, 4> rounds) {
    for (size_t i = 0; i < rounds.size(); ++i)
      EXPECT_NEAR(match(level, level, kSeatCounts[i], 2000).mean_rounds(), rounds[i], 0.5) << kSeatCounts[i];
  };
  expect_rounds(Level::kEasy, {59.3, 52.9, 46.2, 43.7});
  expect_rounds(Level::kNormal, {51.9, 45.7, 39.4, 36.4});
  expect_rounds(Level::kHard, {37.5, 35.4, 31.5, 31.3});
}

std::set<NaiveBoard::Move> best_by_definition(const Position& position, Level level) {
  std::map<int, std::set<NaiveBoard::Move>> by_score;
  NaiveBoard board(position);
  for (const auto& move : board.moves()) {
    std::swap(board.cells[move.first], board.cells[move.second]);
    int follow_up = INT32_MIN;
    for (const auto& next : board.moves()) follow_up = std::max(follow_up, board.gain(next));
    std::swap(board.cells[move.first], board.cells[move.second]);
    by_score[4 * board.gain(move) + (level == Level::kHard ? 3 * follow_up : 0)].insert(move);
  }
  return by_score.rbegin()->second;
}

TEST(ReferencePlayers, DrawFromExactlyTheBestMoves) {
  Rng rng(1);
  for (const Level level : {Level::kNormal, Level::kHard}) {
    const auto player = GameTraits<Position>::make_reference(level);
    for (const auto& [rules, seats] : {std::pair("standard", 2),
                                       {"standard", 3},
                                       {"standard", 4},
                                       {"standard", 6},
                                       {"long-jump", 3},
                                       {"diamond-7-3", 2},
                                       {"diamond-6-4", 2}}) {
      for (const Position& position : wandering_game(seats, rules_named(rules), seats)) {
        PositionHistory<Position> history(position);
        if (history.result_after(player->choose(history, {}, rng).move()).winner == position.to_move()) continue;
        const auto best = best_by_definition(position, level);
        std::set<NaiveBoard::Move> chosen;
        for (size_t i = 0; i < 25 * best.size(); ++i)
          chosen.insert(holes_of(position, player->choose(history, {}, rng).move()));
        ASSERT_EQ(chosen, best) << position.text();
      }
    }
  }
}

TEST(ReferencePlayers, TakeAWinOverAGreaterGain) {
  PositionHistory<Position> history(
      position_of({{0, 102, 112, 113, 114, 115, 116, 117, 118, 119}, {47, 48, 49, 50, 51, 52, 53, 54, 56, 120}}, 0));
  Rng rng(1);
  for (const Level level : {Level::kEasy, Level::kNormal, Level::kHard})
    EXPECT_EQ(
        history.position().move_text(GameTraits<Position>::make_reference(level)->choose(history, {}, rng).move()),
        "102-111");
}

}  // namespace
}  // namespace starhop
