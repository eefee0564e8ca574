#include "search/searches/make_search.h"
#include "tests/support/positions.h"
#include "tests/support/stones.h"

namespace starhop {
namespace {

// Every line to a depth, by the definition of each strategy.
template <Game G>
class Exhaustive {
 public:
  Exhaustive(Strategy strategy, const G& root) : strategy_(strategy), history_(root), seat_(root.to_move()) {}

  Score best(int depth) { return search(depth, 0)[seat_]; }
  Score score(G::Move move, int depth) { return after(seat_, move, depth, 0)[seat_]; }

 private:
  SeatScores after(int mover, G::Move move, int depth, int ply) {
    history_.play_as(mover, move);
    SeatScores values = GameTraits<G>::HandEvaluator::values(history_.position());
    if (const Result result = history_.result(); result.over()) {
      for (int seat = 0; seat < kMaxSeats; ++seat) values[seat] = score_of(result, seat, ply + 1);
    } else if (depth > 1) {
      if (strategy_ == Strategy::kBestReply && mover != seat_) history_.give_turn_to(seat_);
      values = search(depth - 1, ply + 1);
    }
    history_.undo();
    return values;
  }

  SeatScores search(int depth, int ply) {
    const int to_move = history_.position().to_move();
    const auto worth = [&](const SeatScores& values) {
      return strategy_ == Strategy::kMaxN || to_move == seat_ ? values[to_move] : -values[seat_];
    };
    std::vector<SeatScores> options;
    for (int mover = 0; mover < history_.position().seats(); ++mover) {
      if (mover != to_move && (strategy_ != Strategy::kBestReply || to_move == seat_ || mover == seat_)) continue;
      G position = history_.position();
      position.give_turn_to(mover);
      typename G::MoveList moves;
      position.legal_moves(moves);
      for (const auto move : moves) options.push_back(after(mover, move, depth, ply));
    }
    return *std::ranges::max_element(options, {}, worth);
  }

  Strategy strategy_;
  PositionHistory<G> history_;
  int seat_;
};

template <Game G>
std::unique_ptr<Player<G>> player_of(const SearchSettings& settings) {
  return make_search<G>(typename GameTraits<G>::HandEvaluator(), settings);
}

template <Game G>
SearchResult<G> result_of(const SearchSettings& settings, const G& position, const Limits& limits) {
  PositionHistory<G> history(position);
  Rng rng(1);
  const SearchResult<G> result = player_of<G>(settings)->choose(history, limits, rng);
  EXPECT_EQ(history.length(), 1);
  EXPECT_EQ(history.position().hash(), position.hash());
  return result;
}

template <Game G>
void expect_exhaustive_result(Strategy strategy, const G& position, int depth) {
  const SearchResult<G> result = result_of({.strategy = strategy, .width = 0, .hash = 1}, position, {.depth = depth});
  Exhaustive<G> exhaustive(strategy, position);
  const Score best = exhaustive.best(depth);
  if (position.count_moves() == 1) return;
  if (!is_loss(best)) {
    EXPECT_EQ(exhaustive.score(result.move(), depth), best);
  }
  if (position.seats() == 2) {
    EXPECT_TRUE(is_loss(best) ? is_loss(result.score()) : result.score() == best);
  } else {
    // These searches assume how the others play, so all that they can prove is a win.
    EXPECT_TRUE(is_estimate(result.score()) || (is_win(best) && result.score() == best));
  }
}

// From the opening to the last move, where wins come into view.
std::vector<Position> sample_positions(int seats) {
  const auto game = wandering_game(seats, Rules::kStandard, 5);
  std::vector<Position> positions(game.end() - seats - 1, game.end());
  for (size_t i = 1; i < game.size(); i += game.size() / 4 + 1) positions.push_back(game[i]);
  return positions;
}

TEST(Searches, AgreeWithExhaustiveSearchAtChineseCheckers) {
  for (const Position& position : sample_positions(2)) expect_exhaustive_result(Strategy::kAlphaBeta, position, 4);
  for (const int seats : kSeatCounts) {
    for (const Position& position : sample_positions(seats)) {
      SCOPED_TRACE(position.text());
      expect_exhaustive_result(Strategy::kGreedy, position, 1);
      expect_exhaustive_result(Strategy::kParanoid, position, 3);
      expect_exhaustive_result(Strategy::kBestReply, position, 3);
      expect_exhaustive_result(Strategy::kMaxN, position, 2);
    }
  }
}

// With two seats a tie for the mover is a tie for everyone, so max^n has one right answer however deep it goes.
TEST(Searches, MaxNAgreesWithExhaustiveSearchAtTwoSeats) {
  for (int left = 1; left <= Stones::kMost; ++left)
    expect_exhaustive_result(Strategy::kMaxN, Stones{left, 2}, Stones::kMost);
}

TEST(Searches, SolveASmallGame) {
  for (const int seats : {2, 3})
    for (int left = 1; left <= Stones::kMost; ++left)
      for (const Strategy strategy : {Strategy::kParanoid, Strategy::kBestReply})
        expect_exhaustive_result(strategy, Stones{left, seats}, Stones::kMost);
}

TEST(Searches, MctsFindsTheWinningMove) {
  for (const Leaves leaves : {Leaves::kRound, Leaves::kValues, Leaves::kPlayouts}) {
    const SearchSettings settings{.strategy = Strategy::kMcts, .exploration = 3, .leaves = leaves};
    for (const int left : {5, 6, 7, 9, 10, 11})
      EXPECT_EQ(result_of(settings, Stones{left, 2}, {.nodes = 200'000}).move(), left % 4);
  }
}

TEST(Searches, MctsKeepsItsTreeBetweenMoves) {
  const auto player = player_of<Stones>({.strategy = Strategy::kMcts});
  PositionHistory<Stones> history(Stones{11, 2});
  Rng rng(1);
  history.play(player->choose(history, {.nodes = 20'000}, rng).move());
  history.play(1);
  const auto visits = [&] {
    const SearchResult<Stones>& result = player->choose(history, {.nodes = 20}, rng);
    return result.visits[result.best];
  };
  EXPECT_GT(visits(), 100);
  player->new_game();
  EXPECT_LT(visits(), 20);
}

TEST(Searches, SampledRepliesConvergeOnTheExpectedValue) {
  // Of 10 stones take 3, and two uniform replies leave 1 to 5, which is a win 6 times in 9. Taking fewer does worse.
  const SearchSettings settings{.strategy = Strategy::kSampled, .rounds = 1, .noise = 1, .blend = 0, .stake = 4};
  const SearchResult<Stones> result = result_of(settings, Stones{10, 3}, {.nodes = 2'000'000});
  EXPECT_EQ(result.move(), 3);
  // Taking 2 leaves 2 to 6, which is a win 3 times in 9.
  const size_t two = std::ranges::find(result.moves, 2) - result.moves.begin();
  EXPECT_NEAR(result.score() - result.scores[two], (6 - 3) / 9.0 * 4 * kScoreUnit, 20);
}

constexpr std::array kLookingAhead = {Strategy::kParanoid, Strategy::kBestReply, Strategy::kMaxN, Strategy::kMcts,
                                      Strategy::kSampled};

TEST(Searches, SurviveCyclesAndAFullTree) {
  for (const Strategy strategy : kLookingAhead) {
    const auto result = result_of({.strategy = strategy, .hash = 1, .tree = 1}, Stones{8, 2, Stones::Rules::kCyclic},
                                  {.nodes = 1'000'000});
    EXPECT_TRUE(result.move() == -1 || (result.move() >= 1 && result.move() <= 3));
  }
  const Position start = Position::start(3);
  EXPECT_TRUE(start.is_legal(result_of({.strategy = Strategy::kMcts, .tree = 1}, start, {.nodes = 1'000'000}).move()));
}

TEST(Searches, KeepToTheirLimits) {
  const Position position = wandering_game(3, Rules::kStandard, 1).at(40);
  const std::atomic<bool> stop = true;
  for (const Strategy strategy : kLookingAhead) {
    SCOPED_TRACE(kStrategyNames[static_cast<int>(strategy)]);
    const SearchSettings settings{.strategy = strategy};
    EXPECT_NEAR(result_of(settings, position, {.nodes = 20'000}).nodes, 20'250, 250);
    EXPECT_EQ(result_of(settings, position, {.depth = 4}).depth, 4);
    // These end only if the clock and the flag are heeded.
    EXPECT_TRUE(position.is_legal(result_of(settings, position, {.nodes = kMostNodes, .movetime = 2}).move()));
    EXPECT_EQ(result_of(settings, position, {.nodes = kMostNodes, .stop = &stop}).depth, 1);
  }
}

}  // namespace
}  // namespace starhop
