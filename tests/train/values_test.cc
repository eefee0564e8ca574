// A value is the mover's lead on the real board, whichever search chose the move.
#include <gtest/gtest.h>

#include "search/games.h"
#include "search/players/entrants.h"
#include "tests/support/networks.h"
#include "train/selfplay/game_runner.h"
#include "train/selfplay/replay_game.h"

namespace starhop {
namespace {

// Recorded values beside the network's own for the same positions, in the game's unit.
class Agreement {
 public:
  void add(Score recorded, Score own) {
    const double x = static_cast<double>(own) / kScoreUnit;
    const double y = static_cast<double>(recorded) / kScoreUnit;
    ++count_;
    total_error_ += y - x;
    total_gap_ += std::abs(y - x);
    products_ += x * y;
    squares_ += x * x;
  }

  void expect_same_scale(double most_gap) const {
    ASSERT_GT(count_, 4);
    EXPECT_LT(total_gap_ / count_, most_gap);
    EXPECT_NEAR(total_error_ / count_, 0, most_gap / 2) << "the values are biased";
    // Close games say nothing of the unit.
    if (squares_ / count_ > 4) {
      EXPECT_NEAR(products_ / squares_, 1, 0.3) << "the values are in another unit";
    }
  }

 private:
  int count_ = 0;
  double total_error_ = 0;
  double total_gap_ = 0;
  double products_ = 0;
  double squares_ = 0;
};

template <Game G>
void expect_leads(const SearchSettings& settings, int seats) {
  const auto network = shipped_network<G>(seats);
  const std::vector entrants = {search_entrant<G>("", network, settings, {.nodes = 1500})};
  // Random moves make leads large enough to show their unit.
  GameRunner<G> runner(entrants, {.exploration = {.opening = 2, .epsilon = 0.1}, .round_limit = 100, .play_on = true});
  const G start = G::start(seats, {});
  NetworkEvaluator<G> evaluator(network);
  Agreement before_win;
  Agreement after_win;
  for (int index = 0; index < (seats == 2 ? 12 : 3); ++index) {
    const GameRecord game = runner.play({.start = &start, .index = index});
    replay_game<G>(game, [&](size_t number, const G& before, G::Move move, const G& after) {
      const Score value = game.values[number];
      const bool is_played_on = std::cmp_greater_equal(number, game.decided_at);
      if (std::ranges::contains(game.exploratory, static_cast<int32_t>(number))) return;
      ASSERT_NE(value, kNoScore);
      if (!is_estimate(value)) {
        EXPECT_FALSE(is_played_on) << "the game has been won already";
        return;
      }
      // A static value is blind to a capture that is under way, and means little once a duel is decided.
      const Score own = evaluator.values(after)[before.to_move()];
      if constexpr (Duel<G>)
        if (before.captured_worth(move) > 0 || after.in_check() || std::abs(own) > 8 * kScoreUnit) return;
      (is_played_on ? after_win : before_win)
          .add(Duel<G> ? std::clamp(value, -12 * kScoreUnit, 12 * kScoreUnit) : value, own);
    });
  }
  before_win.expect_same_scale(Duel<G> ? 1.5 : 1);
  if (Race<G>) after_win.expect_same_scale(1);
}

template <Game G>
void expect_leads_of_every_search() {
  for (const int seats : G::seat_counts({})) {
    for (size_t number = 0; number < kStrategyNames.size(); ++number) {
      const auto strategy = static_cast<Strategy>(number);
      if (strategy == Strategy::kAlphaBeta && seats > 2) continue;
      for (size_t leaves = 0; leaves < (strategy == Strategy::kMcts ? kLeavesNames.size() : 1); ++leaves) {
        SCOPED_TRACE(fmt::format("{} seats, {}, {}", seats, kStrategyNames[number], kLeavesNames[leaves]));
        expect_leads<G>({.strategy = strategy, .hash = 1, .leaves = static_cast<Leaves>(leaves)}, seats);
      }
    }
  }
}

TEST(Values, AreLeadsInChineseCheckers) { expect_leads_of_every_search<ChineseCheckers>(); }

TEST(Values, AreLeadsInXiangqi) { expect_leads_of_every_search<Xiangqi>(); }

TEST(Values, TemperatureDrawsOnlyMovesThatAreNearlyAsGood) {
  const auto network = shipped_network<Xiangqi>(2);
  const std::vector entrants = {search_entrant<Xiangqi>("", network, {.hash = 1}, {.nodes = 2000})};
  GameRunner<Xiangqi> runner(entrants, {.exploration = {.opening = 0, .temperature = 0.1}, .round_limit = 30});
  const Xiangqi start = Xiangqi::start(2);
  const auto judge = entrants[0].make();
  int drawn = 0;
  int blunders = 0;
  for (int index = 0; index < 8; ++index) {
    const GameRecord game = runner.play({.start = &start, .index = index});
    replay_game<Xiangqi>(game, [&](size_t number, const Xiangqi& /*before*/, auto /*move*/, const Xiangqi& after) {
      if (!std::ranges::contains(game.exploratory, static_cast<int32_t>(number)) || after.count_moves() == 0) return;
      PositionHistory<Xiangqi> history(after);
      Rng rng(1);
      ++drawn;
      blunders += -judge->choose(history, {.nodes = 500}, rng).score() < game.values[number] - 2 * kScoreUnit;
    });
  }
  EXPECT_GT(drawn, 50);
  EXPECT_LE(blunders, drawn / 50);
}

}  // namespace
}  // namespace starhop
