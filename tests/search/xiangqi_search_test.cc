#include "search/players/entrants.h"
#include "search/xiangqi/traits.h"
#include "tests/support/positions.h"

namespace starhop {
namespace {

PositionHistory<Xiangqi> history_of(std::string_view fen, std::string_view moves = "") {
  PositionHistory<Xiangqi> history(Xiangqi::parse(fen));
  for (const std::string_view move : split(moves)) history.play(history.position().parse_move(move));
  return history;
}

SearchResult<Xiangqi> search(PositionHistory<Xiangqi> history, int depth, int width = 10) {
  Rng rng(1);
  return search_entrant<Xiangqi>("", nullptr, {.width = width, .hash = 1}, {})
      .make()
      ->choose(history, {.depth = depth}, rng);
}

// With no pruning but alpha-beta's own, and no table.
Score plain_search(PositionHistory<Xiangqi>& history, int depth, int ply, Score alpha, Score beta) {
  const Xiangqi position = history.position();
  if (const Result result = Xiangqi::judge_history(history.positions(), 1); result.over())
    return score_of(result, position.to_move(), ply);
  const bool may_stand = depth <= 0 && !position.in_check();
  Score best = may_stand ? xiangqi::HandEvaluator::values(position)[position.to_move()] : ply - kWinScore;
  Xiangqi::MoveList moves;
  may_stand ? position.captures(moves) : position.legal_moves(moves);
  for (size_t i = 0; i < moves.size() && best < beta; ++i) {
    history.play(moves[i]);
    best = std::max(best, -plain_search(history, depth - 1, ply + 1, -beta, -std::max(alpha, best)));
    history.undo();
  }
  return best;
}

TEST(XiangqiSearch, WithNoCuttingAgreesWithPlainSearch) {
  for (const char* fen : {"5a3/3k5/3aR4/9/5r3/5n3/9/3A1A3/5K3/2BC2B2", "2b1ka3/9/b3N4/4n4/9/9/9/4C4/2p6/2BK5",
                          "4ka3/4a4/9/9/4N4/p8/9/4C3c/7n1/2BK5"}) {
    PositionHistory<Xiangqi> history = history_of(fen);
    for (const int depth : {1, 2, 3})
      EXPECT_EQ(search(history, depth, 0).score(), plain_search(history, depth, 0, -kInfinity, kInfinity)) << fen;
  }
}

TEST(XiangqiSearch, FindsAQuickMate) {
  const SearchResult<Xiangqi> result = search(history_of("4k4/9/9/9/9/9/9/9/RR7/3K5"), 8);
  EXPECT_EQ(result.score(), kWinScore - 3);
}

TEST(XiangqiSearch, DoesNotLoseByPerpetualCheck) {
  const PositionHistory<Xiangqi> history = history_of("rn7/4k4/9/9/9/9/9/9/9/3K1R3", "f0e0 e8f8 e0f0 f8e8 f0e0 e8f8");
  // Red is behind, so it would check again if the repetition were a draw.
  EXPECT_NE(history.position().move_text(search(history, 4).move()), "e0f0");
}

TEST(XiangqiSearch, TakesNoRepetitionBeforeTheRootForAMate) {
  const PositionHistory<Xiangqi> checked = history_of("3k5/9/9/9/9/9/1N7/9/r8/4K4 b", "a1a0 e0e1 a0a1");
  const SearchResult<Xiangqi> result = search(checked, 8);
  EXPECT_EQ(checked.position().move_text(result.move()), "b3a1");
  EXPECT_NE(result.score(), kWinScore - 1);
  EXPECT_NE(search(history_of("rn7/4k4/9/9/9/9/9/9/9/3K1R3", "f0e0 e8f8 e0f0"), 6).score(), kWinScore - 1);
}

std::set<std::string> choices(Level level, std::string_view fen, std::string_view moves = "") {
  PositionHistory<Xiangqi> history = history_of(fen, moves);
  const auto player = GameTraits<Xiangqi>::make_reference(level);
  std::set<std::string> chosen;
  Rng rng(1);
  for (int i = 0; i < 200; ++i) chosen.insert(history.position().move_text(player->choose(history, {}, rng).move()));
  return chosen;
}

TEST(XiangqiReferencePlayers, ChooseAsTheyAreDefined) {
  using Moves = std::set<std::string>;
  // A free soldier is better than a guarded horse, and Easy also moves at random.
  const char* fen = "r2k5/9/n8/9/9/9/9/9/R1p6/4K4";
  EXPECT_EQ(choices(Level::kNormal, fen), Moves{"a1c1"});
  EXPECT_EQ(std::ssize(choices(Level::kEasy, fen)), Xiangqi::parse(fen).count_moves());
  // Equal moves are all drawn.
  EXPECT_EQ(choices(Level::kHard, "3k5/9/9/9/9/9/9/9/9/5K3"), (Moves{"f0e0", "f0f1"}));
  // The side that is behind repeats a position.
  EXPECT_EQ(choices(Level::kNormal, "3k4r/9/9/9/9/9/9/9/9/5K3", "f0f1 i9i8 f1f0 i8i9"), Moves{"f0f1"});
  // Only Hard sees a win in three plies.
  for (const std::string& move : choices(Level::kHard, "4k4/9/9/9/9/9/9/9/RR7/3K5"))
    EXPECT_EQ(search(history_of("4k4/9/9/9/9/9/9/9/RR7/3K5", move), 4, 0).score(), 2 - kWinScore);
}

}  // namespace
}  // namespace starhop
