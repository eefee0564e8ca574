#pragma once

#include <ranges>

#include "core/position_history.h"
#include "search/search_result.h"

namespace starhop {

// One of the moves that a search chose among.
template <Game G>
struct RankedLine {
  std::vector<typename G::Move> pv;  // it begins with that move
  Score score = kNoScore;
  std::optional<int32_t> visits;
};

// The places of a result's chosen move and then of the next best that have scores, up to `count` in all.
template <Game G>
std::vector<size_t> best_moves(const SearchResult<G>& result, size_t count) {
  std::vector<size_t> order = {result.best};
  for (size_t i = 0; count > 1 && result.scored && i < result.moves.size(); ++i)
    if (i != result.best && result.scores[i] != kNoScore) order.push_back(i);
  // A tree search has put its visits where it trusts the scores.
  std::ranges::stable_sort(order.begin() + 1, order.end(), std::greater(), [&](size_t i) {
    return std::pair(result.visited ? result.visits[i] : 0, result.scores[i]);
  });
  order.resize(std::min(order.size(), count));
  return order;
}

template <Game G>
std::vector<RankedLine<G>> best_lines(const SearchResult<G>& result, size_t count) {
  std::vector<RankedLine<G>> lines;
  for (const size_t i : best_moves(result, count)) {
    RankedLine<G>& line = lines.emplace_back(std::vector{result.moves[i]}, result.scored ? result.scores[i] : kNoScore);
    if (result.visited) line.visits = result.visits[i];
    if (i == result.best) line.pv.append_range(result.pv);
    for (const auto& pv : result.other_pvs)
      if (pv[0] == result.moves[i]) line.pv = pv;
  }
  return lines;
}

// Writes the principal variations of a result's best moves. follow(move, pv) adds what comes after one to a list.
template <Game G, class Follow>
void write_pvs(SearchResult<G>& result, size_t count, Follow follow) {
  result.pv.clear();
  result.other_pvs.clear();
  follow(result.move(), result.pv);
  if (count == 1) return;
  for (const size_t i : best_moves(result, count) | std::views::drop(1))
    follow(result.moves[i], result.other_pvs.emplace_back(1, result.moves[i]));
}

// The same from a transposition table. stored_move(position) gives its move, which may be none or illegal.
template <Game G, class StoredMove>
void write_pvs_from_table(SearchResult<G>& result, size_t count, PositionHistory<G>& history, StoredMove stored_move) {
  write_pvs(result, count, [&](G::Move first, auto& pv) {
    const size_t length = history.length();
    history.play(first);
    for (int ply = 1; ply < result.depth && !history.result().over(); ++ply) {
      const std::optional<typename G::Move> move = stored_move(history.position());
      typename G::MoveList moves;
      history.position().legal_moves(moves);
      if (!move || !std::ranges::contains(moves, *move)) break;
      pv.push_back(*move);
      history.play(*move);
    }
    history.rewind(length);
  });
}

}  // namespace starhop
