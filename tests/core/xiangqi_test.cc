#include "core/perft.h"
#include "core/support/line_reader.h"
#include "core/xiangqi/attacks.h"
#include "search/xiangqi/traits.h"
#include "tests/support/positions.h"

namespace starhop {
namespace {

std::vector<std::vector<std::string>> rows_of(std::string_view name) {
  std::vector<std::vector<std::string>> rows;
  LineReader reader(Path(STARHOP_SOURCE_DIR) / "tests/data" / name);
  for (reader.next(); const auto history = reader.next();) {
    const auto fields = split(*history, "\t");
    rows.emplace_back(fields.begin(), fields.end());
  }
  return rows;
}

Result result_of(std::string_view fen, std::string_view moves) {
  PositionHistory<Xiangqi> history(Xiangqi::parse(fen));
  for (const std::string_view move : split(moves)) {
    EXPECT_FALSE(history.result().over());
    history.play(history.position().parse_move(move));
  }
  return history.result();
}

TEST(XiangqiRules, MoveCounts) {
  const auto rows = rows_of("xiangqi-perft.tsv");
  ASSERT_EQ(rows.size(), 11);
  const auto expect_counts = [&](int depth) {
    for (const auto& row : rows) EXPECT_EQ(std::to_string(perft(Xiangqi::parse(row[0]), depth)), row[depth]) << row[0];
  };
  for (int depth = 1; depth <= 5; ++depth) expect_counts(depth);
  on_each_vector_target([&] { expect_counts(4); });
}

TEST(XiangqiRules, AGeneralIsInCheckIfItHasAnAttacker) {
  on_each_vector_target([] {
    Rng rng(1);
    int checks = 0;
    for (int game = 0; game < 100; ++game) {
      Xiangqi::MoveList moves;
      for (Xiangqi now = Xiangqi::start(); now.count_moves() > 0 && now.ply() < 300; now.play(rng.pick(moves))) {
        const auto attacker =
            xiangqi::cheapest_attacker(now, now.pieces(now.last_mover()), now.general(now.to_move()), now.occupied());
        ASSERT_EQ(now.in_check(), attacker != xiangqi::kNoSlot) << now.text();
        checks += now.in_check();
        now.legal_moves(moves);
      }
    }
    EXPECT_GT(checks, 500);
  });
}

TEST(XiangqiRules, RepetitionRulings) {
  const auto rows = rows_of("xiangqi-repetition.tsv");
  ASSERT_EQ(rows.size(), 83);
  for (const auto& row : rows) {
    const Result result = result_of(row[0], row[1]);
    EXPECT_TRUE(result.over()) << row[0];
    EXPECT_EQ(result.winner, row[2] == "1-0" ? 0 : row[2] == "0-1" ? 1 : kNoSeat) << row[0];
  }
}

TEST(XiangqiRules, ChasesByAnElephantAndByPinningTheDefender) {
  const auto twice = [](std::string_view fen, std::string_view moves) {
    return result_of(std::string(fen), fmt::format("{0} {0}", moves));
  };
  EXPECT_EQ(twice("4k4/9/9/9/9/r1r6/3C5/4B4/9/5K3 w", "d3f3 c4g4 f3d3 g4c4"), (Result{Ending::kPerpetualChase, 1}));
  EXPECT_EQ(twice("5k3/9/9/9/9/4c4/3r5/3NB4/4A4/4K4 w", "e0d0 e4d4 d0e0 d4e4"), (Result{Ending::kPerpetualChase, 0}));
  EXPECT_EQ(twice("5k3/9/9/9/9/9/9/9/9/3NK1cr1 w", "d0c2 h0h2 c2d0 h2h0"), (Result{Ending::kPerpetualChase, 0}));
}

TEST(XiangqiRules, OtherEndings) {
  EXPECT_EQ(result_of("3k5/R8/9/9/9/9/9/9/8R/4K4 w", "i1d1"), (Result{Ending::kCheckmate, 0}));
  EXPECT_EQ(result_of("3k5/9/R8/9/9/9/9/9/9/4K4 w", "a7a8"), (Result{Ending::kStalemate, 0}));
  EXPECT_EQ(result_of("3k5/9/9/9/9/9/9/9/R8/4K4 w - - 118 90", "a1a2 d9d8"), Result{Ending::kNoCaptures});
  EXPECT_EQ(result_of("3k5/9/9/9/9/9/9/p8/R8/4K4 w - - 118 90", "a1a2 d9d8"), Result{});
  EXPECT_EQ(result_of("3k5/R8/9/9/9/9/9/9/8R/4K4 w - - 119 90", "i1d1"), (Result{Ending::kCheckmate, 0}));
}

TEST(XiangqiRules, ReadsEveryFormOfFen) {
  for (const char* fen : {"rheakaehr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RHEAKAEHR r",
                          "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR[] w - - 0 1"})
    EXPECT_EQ(Xiangqi::parse(fen).text(), Xiangqi::start().text());
}

TEST(XiangqiRules, RefusesAnImpossibleFen) {
  EXPECT_REFUSED(Xiangqi::parse("3k5/9/9/9/9/9/9/9/9/3BK4"), "a Red elephant cannot stand on d0");
  EXPECT_REFUSED(Xiangqi::parse("3ka4/9/9/9/9/9/9/9/9/4K4"), "a Black advisor cannot stand on e9");
  EXPECT_REFUSED(Xiangqi::parse("3k5/9/9/9/9/9/1P7/9/9/4K4"), "a Red soldier cannot stand on b3");
  EXPECT_REFUSED(Xiangqi::parse("3k5/9/9/p8/p8/9/9/9/9/4K4"), "Black soldiers cannot stand on both");
  EXPECT_REFUSED(Xiangqi::parse("rrrk5/9/9/9/9/9/9/9/9/4K4"), "Black has too many chariots");
  EXPECT_REFUSED(Xiangqi::parse("9/9/9/9/9/9/9/9/9/4K4"), "Black has no general");
  EXPECT_REFUSED(Xiangqi::parse("4k4/9/9/9/9/9/9/9/9/4K4"), "the Black general is attacked or faces the other");
  for (const std::string fields : {"w 7 31", "w - 7 31", "r - - 7 31"})
    EXPECT_EQ(Xiangqi::parse("3k5/9/9/9/9/9/9/9/R8/4K4 " + fields).text(), "3k5/9/9/9/9/9/9/9/R8/4K4 w - - 7 31");
  EXPECT_REFUSED(Xiangqi::parse("3k5/9/9/9/9/9/9/9/R8/4K4 w KQ - 7 31"), "field 3 of a FEN is always -");
  EXPECT_REFUSED(Xiangqi::parse("3k5/9/9/9/9/9/9/9/9/4K5"), "has 10 files");
}

void expect_forms(std::string_view fen, std::string_view written, std::string_view others) {
  const Xiangqi position = Xiangqi::parse(fen);
  const auto forms = split(written);
  const auto move = position.parse_move(forms[0]);
  for (int notation = 0; notation < 3; ++notation) EXPECT_EQ(position.move_text(move, notation), forms[notation]);
  for (const std::string_view form : split(others)) EXPECT_EQ(position.parse_move(form), move) << form;
}

TEST(XiangqiRules, ReadsAndWritesEveryFormOfMove) {
  const std::string start = Xiangqi::start().text();
  expect_forms(start, "h2e2 C2=5 炮二平五", "H2-E2 C2.5 c2=5 Ｃ２＝５ 砲二平五 C2=5!");
  expect_forms(start.substr(0, start.find(' ')) + " b", "h9g7 H8+7 馬８進７", "马8进7 N8+7 馬八進七");
  expect_forms("3k5/9/9/9/9/1N7/9/1N7/9/4K4", "b4c6 H++7 前馬進七", "+H+7 前马进七");
  expect_forms("3k5/9/9/9/9/R8/9/R8/9/4K4", "a2a0 R--2 後車退二", "-R-2 后车退二 車九退二");
  expect_forms("3k5/9/4P4/4P4/4P4/9/9/9/9/4K4", "e6d6 25=6 中兵平六", "二兵平六");
  expect_forms("3k5/9/2P3P2/2P3P2/9/9/9/9/9/4K4", "c7d7 17=6 前七平六", "三兵平六 前兵七平六");
  EXPECT_REFUSED(Xiangqi::parse("3k5/9/9/9/9/R8/9/R8/9/4K4").parse_move("車九平八"), "ambiguous");
  EXPECT_REFUSED(Xiangqi::start().parse_move("H2+6"), "not a legal move for Red");
}

// Soldiers alone stack up in every way.
TEST(XiangqiRules, EveryMoveReadsBackInEveryNotation) {
  Rng rng(1);
  for (int game = 0; game < 60; ++game) {
    PositionHistory<Xiangqi> history(game % 2 == 0 ? Xiangqi::start()
                                                   : Xiangqi::parse("3k5/9/9/3PPP3/3PP4/2ppp4/2pp5/9/9/5K3"));
    for (Xiangqi::MoveList moves; !history.result().over() && history.length() < 100; history.play(rng.pick(moves))) {
      const Xiangqi& position = history.position();
      position.legal_moves(moves);
      for (const auto move : moves)
        for (int notation = 0; notation < 3; ++notation)
          ASSERT_EQ(position.parse_move(position.move_text(move, notation)), move) << position.text();
      ASSERT_EQ(position.mirrored().count_moves(), position.count_moves());
    }
  }
}

TEST(XiangqiRules, Exchanges) {
  const auto gain = [](std::string_view fen, std::string_view move) {
    const Xiangqi position = Xiangqi::parse(fen);
    return position.static_exchange(position.parse_move(move));
  };
  EXPECT_EQ(gain("3k5/9/n8/9/9/9/9/9/R8/4K4", "a1a7"), 400);
  EXPECT_EQ(gain("r2k5/9/n8/9/9/9/9/9/R8/4K4", "a1a7"), -500);
  EXPECT_EQ(gain("r2k5/9/n8/9/9/9/9/9/R8/R3K4", "a1a7"), 400);
  EXPECT_EQ(gain("c2k5/r8/n8/9/9/9/9/9/R8/R3K4", "a1a7"), -500);
}

}  // namespace
}  // namespace starhop
