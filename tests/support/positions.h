#pragma once

#include <gtest/gtest.h>
#include <hwy/highway.h>

#include "search/chinese_checkers/traits.h"

namespace starhop {

using checkers::Position;
using checkers::Rules;

inline constexpr std::array kSeatCounts = {2, 3, 4, 6};

inline Rules rules_named(std::string_view name) { return parse_rules<Position>(name); }

inline const BoardLayout& star_layout(int seats) { return layout_of(Position::start(seats)); }

// From each seat's holes.
inline Position position_of(const std::vector<std::vector<int>>& holes, int to_move, Rules rules = Rules::kStandard,
                            int ply = 0) {
  std::string cells(checkers::Variant::of(rules).board.holes, '.');
  for (size_t seat = 0; seat < holes.size(); ++seat)
    for (const int hole : holes[seat]) cells.at(hole) = static_cast<char>('0' + seat);
  return Position::parse(fmt::format("{} {}", cells, to_move), rules, ply);
}

// The positions, up to its end, of a game of Easy players who also move at random now and then.
inline std::vector<Position> wandering_game(int seats, Rules rules, uint64_t seed) {
  Rng rng(seed);
  const auto easy = GameTraits<Position>::make_reference(Level::kEasy);
  RandomPlayer<Position> random;
  PositionHistory<Position> history(Position::start(seats, rules));
  while (!history.result().over() && history.position().ply() < 100 * seats)
    history.play((rng.below(6) == 0 ? random : *easy).choose(history, {}, rng).move());
  return {history.positions().begin(), history.positions().end() - 1};
}

// Marbles strewn anywhere reach the edges and corners that games seldom do.
inline Position strewn_position(int seats, Rules rules, Rng& rng) {
  const checkers::Board& board = checkers::Variant::of(rules).board;
  std::string cells(board.holes, '.');
  for (int i = 0; i < seats * board.marbles; ++i) cells[i] = static_cast<char>('0' + i % seats);
  rng.shuffle(cells);
  return Position::parse(fmt::format("{} {}", cells, rng.below(seats)), rules);
}

template <class Test>
void on_each_vector_target(Test test) {
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    test();
  }
  hwy::SetSupportedTargetsForTest(0);
}

// The message of the InputError that `work` throws.
template <class Work>
std::string refusal_of(Work work) {
  try {
    work();
  } catch (const InputError& error) {
    return error.what();
  }
  return "nothing was refused";
}

#define EXPECT_REFUSED(statement, words) \
  EXPECT_PRED_FORMAT2(testing::IsSubstring, words, refusal_of([&] { statement; }))

}  // namespace starhop
