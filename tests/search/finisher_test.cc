#include "tests/support/positions.h"

namespace starhop {
namespace {

// Never gets anywhere: it moves whichever marble leaves its distance the most nearly the same.
class Dawdler final : public Player<Position> {
 public:
  const Verdict<Position>& choose(Line<Position>& line, const Limits& limits, Rng& rng) override {
    const Position& position = line.position();
    position.legal_moves(verdict_.moves);
    remove_banned<Position>(limits, verdict_.moves);
    for (size_t i = 0; i < verdict_.moves.size(); ++i) {
      const auto [from, to] = verdict_.moves[i];
      verdict_.scores[i] =
          -std::abs(position.distance(position.to_move(), from) - position.distance(position.to_move(), to));
    }
    // Like a search, it does not report every legal move.
    verdict_.moves[0] = verdict_.moves[draw_best({verdict_.scores.data(), verdict_.moves.size()}, rng)];
    verdict_.moves.resize(1);
    return verdict_;
  }

 private:
  Verdict<Position> verdict_;
};

TEST(Finisher, WinsPastMarblesThatNeverMove) {
  const auto wins = [](Player<Position>& player) {
    Line<Position> line(
        position_of({{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}, {120, 118, 115, 102, 103, 104, 60, 61, 62, 63}}, 0));
    Rng rng(1);
    while (!line.result().over() && line.length() < 240) {
      const Verdict<Position>& verdict = player.choose(line, {}, rng);
      EXPECT_LT(verdict.best, verdict.moves.size());
      line.play(verdict.move());
      if (!line.result().over()) line.play(checkers::kPass);
    }
    return line.result().winner == 0;
  };
  Dawdler alone;
  EXPECT_FALSE(wins(alone));
  EXPECT_TRUE(wins(*checkers::with_finisher(std::make_unique<Dawdler>())));
}

TEST(Finisher, LeavesTheWayOutOfAStandOffToTheSearch) {
  const auto player = checkers::with_finisher(std::make_unique<Dawdler>());
  Line<Position> line(Position::start(2));
  Rng rng(1);
  std::vector<int> gains;
  for (int turn = 0; turn < 40; ++turn) {
    const auto move = player->choose(line, {}, rng).move();
    gains.push_back(line.position().distance(0, move.from) - line.position().distance(0, move.to));
    line.play(move);
    line.play(checkers::kPass);
  }
  // The dawdler's own choice is a single step, where a plan would take the longest jumps.
  EXPECT_EQ(std::ranges::max(gains), 1);
  EXPECT_GE(std::ranges::count(gains, 1), 6);
}

}  // namespace
}  // namespace starhop
