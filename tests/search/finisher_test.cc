#include "search/players/entrants.h"
#include "tests/support/networks.h"

namespace starhop {
namespace {

// Never gets anywhere: it moves whichever marble leaves its distance the most nearly the same.
class Dawdler final : public Player<Position> {
 public:
  const SearchResult<Position>& choose(PositionHistory<Position>& history, const Limits& limits, Rng& rng) override {
    const Position& position = history.position();
    position.legal_moves(result_.moves);
    remove_banned(history.position(), limits, result_.moves);
    for (size_t i = 0; i < result_.moves.size(); ++i) {
      const auto [from, to] = result_.moves[i];
      const bool wins = history.result_after(result_.moves[i]).winner == position.to_move();
      result_.scores[i] =
          wins ? 1 : -std::abs(position.distance(position.to_move(), from) - position.distance(position.to_move(), to));
    }
    result_.best = draw_best({result_.scores.data(), result_.moves.size()}, rng);
    return result_;
  }

  std::optional<SeatScores> values(const Position& /*position*/) override { return SeatScores{}; }

 private:
  SearchResult<Position> result_;
};

// Steps a marble out of its home and back, or with `wanders` makes any move that keeps its marbles near home.
checkers::Move homebody_move(const Position& position, bool wanders, Rng& rng) {
  Position::MoveList moves;
  MoveScores<Position> scores;
  position.legal_moves(moves);
  for (size_t i = 0; i < moves.size(); ++i) {
    const int to = position.distance(position.to_move(), moves[i].to);
    scores[i] = wanders ? std::min(to, 11) : to - position.distance(position.to_move(), moves[i].from);
  }
  return moves[draw_best({scores.data(), moves.size()}, rng)];
}

// The mean rounds that seat 0 takes to win, or the limit, with a player that is made afresh for each move.
double rounds_against_homebodies(const Entrant<Position>& entrant, int seats, bool wanders) {
  constexpr int kGames = 36;
  double rounds = 0;
  for (int game = 0; game < kGames; ++game) {
    Rng rng(game);
    PositionHistory<Position> history(Position::start(seats));
    while (!history.result_by(Position::kRoundLimit).over()) {
      history.play(history.position().to_move() == 0 ? entrant.make()->choose(history, entrant.limits, rng).move()
                                                     : homebody_move(history.position(), wanders, rng));
    }
    rounds += history.position().ply() / static_cast<double>(seats);
  }
  return rounds / kGames;
}

TEST(Finisher, BeatsSeatsThatStayAtHomeAsSoonAsHardDoes) {
  for (const int seats : kSeatCounts) {
    for (const bool wanders : {false, true}) {
      const double hard = rounds_against_homebodies(reference_entrant<Position>(Level::kHard), seats, wanders);
      for (const Strategy strategy : {Strategy::kMcts, Strategy::kParanoid, Strategy::kMaxN, Strategy::kSampled}) {
        const auto best = search_entrant<Position>("", shipped_network<Position>(seats),
                                                   {.strategy = strategy, .hash = 1}, {.nodes = 5000});
        const double rounds = rounds_against_homebodies(best, seats, wanders);
        EXPECT_LE(rounds, hard) << seats << " seats, " << kStrategyNames[static_cast<int>(strategy)];
      }
    }
  }
}

TEST(Finisher, WinsPastMarblesThatNeverMove) {
  const auto wins = [](const std::function<std::unique_ptr<Player<Position>>()>& make) {
    PositionHistory<Position> history(
        position_of({{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}, {120, 118, 115, 102, 103, 104, 60, 61, 62, 63}}, 0));
    Rng rng(1);
    while (!history.result().over() && history.length() < 240) {
      history.play(make()->choose(history, {}, rng).move());
      if (!history.result().over()) history.play(checkers::kPass);
    }
    return history.result().winner == 0;
  };
  EXPECT_FALSE(wins([] { return std::make_unique<Dawdler>(); }));
  EXPECT_TRUE(wins([] { return checkers::with_finisher(std::make_unique<Dawdler>()); }));
}

TEST(Finisher, LeavesTheWayOutOfAStandOffToTheSearch) {
  const auto player = checkers::with_finisher(std::make_unique<Dawdler>());
  PositionHistory<Position> history(Position::start(2));
  Rng rng(1);
  std::vector<int> gains;
  for (int turn = 0; turn < 40; ++turn) {
    const auto move = player->choose(history, {}, rng).move();
    gains.push_back(history.position().distance(0, move.from) - history.position().distance(0, move.to));
    history.play(move);
    history.play(checkers::kPass);
  }
  // The dawdler's own choice is a single step, where a race for home would take the longest jumps.
  EXPECT_EQ(std::ranges::max(gains), 1);
  EXPECT_GE(std::ranges::count(gains, 1), 6);
}

}  // namespace
}  // namespace starhop
