#include "search/chinese_checkers/solution.h"
#include "search/players/registry.h"
#include "tests/support/positions.h"
#include "tests/support/scratch.h"
#include "train/selfplay/evaluation.h"
#include "train/solve/solve_job.h"

namespace starhop {
namespace {

class Solving : public testing::Test {
 protected:
  SolveReport solve(const std::string& rules) const {
    remove(file_);
    return starhop::solve({.rules = rules}, file_);
  }

  static Entrant<Position> player(const std::string& text, const std::string& rules) {
    return PlayerRegistry<Position>::get().make(PlayerSpec::parse(text),
                                                layout_of(Position::start(2, rules_named(rules))));
  }

  const Scratch scratch_;
  const Path file_ = scratch_ / "solution";
};

// From Table 1 of Sturtevant, On Strongly Solving Chinese Checkers (2019).
TEST_F(Solving, GivesThePublishedCounts) {
  const auto counts = [&](const std::string& rules) {
    const SolveReport report = solve(rules);
    return std::vector{report.positions, report.wins, report.draws, report.illegal};
  };
  EXPECT_EQ(counts("diamond-7-1"), (std::vector<int64_t>{4704, 2304, 0, 96}));
  on_each_vector_target(
      [&] { EXPECT_EQ(counts("diamond-7-2"), (std::vector<int64_t>{2'542'512, 1'265'851, 0, 10'810})); });
}

// The solver has a move generator of its own, and this holds it to the game's.
TEST_F(Solving, EachScoreIsThatOfTheBestMove) {
  Rng rng(1);
  int draws = 0;
  for (const std::string rules : {"diamond-4-3", "diamond-4-4", "diamond-4-6", "diamond-5-2", "diamond-5-3"}) {
    solve(rules);
    const checkers::Solution solution(file_);
    const Entrant<Position> perfect = player(file_, rules);
    const auto oracle = perfect.make();
    for (int i = 0; i < 20'000; ++i) {
      PositionHistory<Position> history(perfect.draw_position(rng));
      const SearchResult<Position>& best = oracle->choose(history, {}, rng);
      const Score score = solution.score(history.position());
      // The table counts two plies for a seat that can only fill the other's target, and so may be one more.
      ASSERT_NEAR(score, best.score(), best.score() == 1 - kWinScore ? 1 : 0)
          << rules << " " << history.position().text();
      draws += score == 0;
    }
  }
  EXPECT_GT(draws, 0);
}

TEST_F(Solving, ThePerfectPlayerCompletesEveryWinAndHoldsEveryDraw) {
  const std::string rules = "diamond-4-4";
  solve(rules);
  const checkers::Solution solution(file_);
  const std::vector entrants = {player(file_, rules), player("random", rules), player("hand,nodes=500,hash=1", rules)};
  GameRunner<Position> runner(entrants, {.exploration = {.opening = 0}});
  Rng rng(1);
  std::array<int, 2> won_and_drawn{};
  for (int index = 0; index < 600; ++index) {
    const Position start = entrants[0].draw_position(rng);
    const Score score = solution.score(start);
    GameSpec<Position> spec{.start = &start, .index = index};
    spec.entrants[1 - start.to_move()] = index % 3;
    if (is_loss(score)) continue;

    const GameRecord game = runner.play(spec);
    ++won_and_drawn[score == 0];
    EXPECT_NE(game.winner(), 1 - start.to_move()) << start.text();
    if (score == 0) continue;
    EXPECT_EQ(game.winner(), start.to_move()) << start.text();
    EXPECT_LE(game.decided_at, kWinScore - score);
  }
  EXPECT_GT(std::ranges::min(won_and_drawn), 0);
}

TEST_F(Solving, AccuracyCountsTheMovesThatGiveUpAResult) {
  const std::string rules = "diamond-5-2";
  solve(rules);
  const std::optional<PerfectJudge<Position>> judge(player(file_, rules));
  const Position start = Position::start(2, rules_named(rules));

  const Accuracy own =
      evaluate(judge->entrant(), player("hard", rules), start, 20, 1, {}, judge).accuracy.value_or(Accuracy());
  EXPECT_GT(own.critical, 0);
  EXPECT_EQ(own.mistakes, 0);

  // The perfect player never gives a result back, so a game holds two mistakes at most.
  const Accuracy random =
      evaluate(player("random", rules), judge->entrant(), start, 40, 1, {}, judge).accuracy.value_or(Accuracy());
  EXPECT_GT(random.mistakes, 0);
  EXPECT_LE(random.mistakes, 2 * 40);

  const Accuracy uniform = judge->on_uniform_positions(player("random", rules), 100, 1);
  EXPECT_EQ(uniform.moves, 1000);
  EXPECT_GT(uniform.mistakes, 0);
  EXPECT_LT(uniform.mistakes, uniform.critical);
  EXPECT_LT(uniform.critical, uniform.moves);
}

TEST_F(Solving, AWinThatIsNeverCompletedIsAMistake) {
  const std::string rules = "diamond-4-1";
  solve(rules);
  // Seat 0 is a step from winning, and seat 1 is five.
  PositionHistory<Position> history(position_of({{13}, {14}}, 0, rules_named(rules)));
  GameRecord game{.rules = rules,
                  .start = history.position().text(),
                  .players = {"a", "b"},
                  .outcome = {0, 0},
                  .finished_at = {kNull<int32_t>, kNull<int32_t>}};
  for (const std::string_view text : split("13-10 14-12 10-13 12-14 13-10 14-12 10-13 12-14")) {
    const auto move = history.position().parse_move(text);
    game.moves.push_back(history.position().encode(move));
    game.values.push_back(kNoScore);
    history.play(move);
  }
  game.note(history.result(), game.moves.size());
  const Accuracy accuracy = PerfectJudge<Position>(player(file_, rules)).in_game(game, 0);
  EXPECT_EQ(accuracy.moves, 4);
  EXPECT_EQ(accuracy.mistakes, 1);
}

TEST(Diamond, ASearchThatIsAheadDoesNotRepeat) {
  for (const char* search : {"search=greedy", "search=mcts,nodes=2000", "search=alpha-beta,depth=3"}) {
    const PlayerSpec spec = PlayerSpec::parse(fmt::format("hand,{}", search));
    const auto player = search_entrant<Position>("", nullptr, spec.search, spec.limits).make();
    Rng rng(1);
    // Seat 0 takes back the move that it likes best, and so could repeat the position by making it again.
    const Position start = position_of({{21}, {47}}, 0, rules_named("diamond-7-1"));
    PositionHistory<Position> history(start);
    const auto best = player->choose(history, spec.limits, rng).move();
    history.play(best);
    history.play(history.position().parse_move("47-48"));
    history.play({best.to, best.from});
    history.play(history.position().parse_move("48-47"));
    EXPECT_NE(player->choose(history, spec.limits, rng).move(), best) << search;
  }
}

TEST(Diamond, AThirdRepetitionDraws) {
  PositionHistory<Position> history(Position::start(2, rules_named("diamond-4-1")));
  for (const std::string_view move : split("0-1 15-14 1-0 14-15 0-1 15-14 1-0 14-15")) {
    EXPECT_FALSE(history.result().over());
    history.play(history.position().parse_move(move));
  }
  EXPECT_EQ(history.result(), Result{Ending::kRepetition});
}

}  // namespace
}  // namespace starhop
