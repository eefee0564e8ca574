#include "core/perft.h"
#include "tests/support/naive_checkers.h"

namespace starhop {
namespace {

TEST(Moves, CountsFromTheStart) {
  struct Row {
    Rules rules;
    int seats;
    std::array<uint64_t, 6> counts;
  };
  const std::vector<Row> rows = {{Rules::kStandard, 2, {14, 196, 4648, 110224, 2947496, 78818884}},
                                 {Rules::kStandard, 3, {14, 196, 2744, 65072, 1543136, 36594368}},
                                 {Rules::kStandard, 4, {14, 197, 2758, 38809, 922945, 22085276}},
                                 {Rules::kStandard, 6, {14, 197, 2772, 39005, 548842, 7761798}},
                                 {Rules::kHouse, 2, {14, 196, 4760, 115600, 3188520, 87946884}},
                                 {Rules::kHouse, 3, {14, 196, 2744, 66640, 1618400, 39304000}},
                                 {Rules::kHouse, 4, {14, 199, 2786, 39601, 958384, 23511253}},
                                 {Rules::kHouse, 6, {14, 199, 2828, 40189, 571130, 8236954}},
                                 {Rules::kLongJump, 2, {14, 196, 4872, 121104, 3476564, 99833030}},
                                 {Rules::kLongJump, 3, {14, 196, 2744, 68744, 1719685, 42963575}},
                                 {Rules::kLongJump, 4, {14, 204, 2856, 41692, 1067264, 27309606}},
                                 {Rules::kLongJump, 6, {14, 204, 2992, 43968, 645792, 9957152}}};
  for (const Row& row : rows)
    for (int depth = 1; depth <= 6; ++depth)
      EXPECT_EQ(perft(Position::start(row.seats, row.rules), depth), row.counts[depth - 1])
          << row.seats << " seats, depth " << depth;
}

void expect_naive_moves(const Position& position) {
  SCOPED_TRACE(position.text());
  const NaiveBoard naive(position);
  const auto listed = [&](void (Position::*generate)(Position::MoveList&) const) {
    Position::MoveList moves;
    (position.*generate)(moves);
    std::vector<NaiveBoard::Move> holes;
    for (const auto move : moves) holes.push_back(holes_of(position, move));
    std::ranges::sort(holes);
    return holes;
  };
  const auto legal = naive.moves();
  if (legal.empty()) {
    ASSERT_TRUE(position.is_legal(checkers::kPass));
    return;
  }
  std::vector<NaiveBoard::Move> wanted(legal.begin(), legal.end());
  ASSERT_EQ(listed(&Position::legal_moves), wanted);
  ASSERT_EQ(position.count_moves(), std::ssize(wanted));
  for (const checkers::Cell from : position.marbles(position.to_move()))
    for (const checkers::Cell to : position.board().cells())
      ASSERT_EQ(position.is_legal({from, to}), legal.contains(holes_of(position, {from, to})));
  if (std::erase_if(wanted, [&](auto move) { return naive.gain(move) < 0; }); !wanted.empty()) {
    ASSERT_EQ(listed(&Position::promising_moves), wanted);
  }
}

TEST(Moves, AgreeWithANaiveGenerator) {
  on_each_vector_target([] {
    Rng rng(1);
    for (const Rules rules : {Rules::kStandard, Rules::kHouse, Rules::kCcerl, Rules::kLongJump}) {
      for (const int seats : Position::seat_counts(rules)) {
        for (int game = 0; game < 4; ++game)
          for (const Position& position : wandering_game(seats, rules, rng.next()))
            ASSERT_NO_FATAL_FAILURE(expect_naive_moves(position));
        for (int i = 0; i < 500; ++i) ASSERT_NO_FATAL_FAILURE(expect_naive_moves(strewn_position(seats, rules, rng)));
      }
    }
  });
}

TEST(Moves, OnEveryDiamondAgreeWithANaiveGenerator) {
  on_each_vector_target([] {
    Rng rng(1);
    for (const std::string_view name : Position::kRuleNames)
      for (int i = 0; i < 100 && name.starts_with("diamond"); ++i)
        ASSERT_NO_FATAL_FAILURE(expect_naive_moves(strewn_position(2, rules_named(name), rng)));
  });
}

TEST(Moves, DiamondsStartFromTheirHomes) {
  const auto start = [](std::string_view name) { return Position::start(2, rules_named(name)).text(); };
  EXPECT_EQ(start("diamond-4-1"), "0..............1 0");
  EXPECT_EQ(start("diamond-4-2"), "00............11 0");
  EXPECT_EQ(start("diamond-4-3"), "000..........111 0");
  EXPECT_EQ(start("diamond-4-4"), "000.0......1.111 0");
  EXPECT_EQ(start("diamond-4-6"), "000000....111111 0");
  EXPECT_REFUSED(rules_named("diamond-7-5"), "K is 1, 2, 3, 4 or 6");
  EXPECT_REFUSED(Position::start(3, rules_named("diamond-7-3")), "not played by 3 seats");
}

TEST(Moves, ASeatThatCannotMovePasses) {
  // Two full rows in front of seat 0 leave it nothing to step to and nowhere to land.
  Position position = position_of({{0, 1, 2, 3, 4, 5, 6, 7, 8, 9},
                                   {14, 15, 16, 17, 18, 26, 27, 28, 29, 30},
                                   {31, 60, 61, 62, 63, 64, 70, 71, 72, 73}},
                                  0);
  Position::MoveList moves;
  position.legal_moves(moves);
  ASSERT_EQ(moves.size(), 1);
  EXPECT_EQ(position.move_text(moves[0]), "pass");
  EXPECT_EQ(perft(position, 1), 1);
  const std::string before = position.text();
  position.play(position.parse_move("pass"));
  EXPECT_EQ(position.text(), before.substr(0, 122) + "1");
  EXPECT_REFUSED(position.parse_move("pass"), "not a legal move");
}

}  // namespace
}  // namespace starhop
