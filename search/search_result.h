#pragma once

#include <numeric>

#include "core/support/stack_list.h"
#include "search/evaluator.h"
#include "search/limits.h"

namespace starhop {

// What a policy adds up to, but for rounding, where it stands in place of visits.
inline constexpr float kPolicyTotal = 10'000;

// A player's choice, and the moves it chose among.
//
// Whatever search made it, a score is the mover's lead on the real board after that move, a forced win or loss of the
// game, or kNoScore. The best move of a scored result always has one.
template <Game G>
struct SearchResult {
  G::MoveList moves;
  MoveScores<G> scores;                                // to the mover, if `scored`
  std::array<int32_t, G::MoveList::kCapacity> visits;  // if `visited`
  bool scored = false;
  bool visited = false;
  bool is_exact = false;  // a score that is not a win or a loss is a proved draw
  size_t best = 0;

  int depth = 0;
  int64_t nodes = 0;
  StackList<typename G::Move, kMaxDepth> pv;  // the principal variation, after the best move
  // For Limits::lines. Each begins with a move of the root other than the best.
  std::vector<std::vector<typename G::Move>> other_pvs;
  // If the search keeps count: the longest line that it tried, and how full its table is, in thousandths.
  std::optional<int> selective_depth;
  std::optional<int> table_use;
  std::optional<Score> claimed_score;  // an outside engine's, which is in a unit of its own

  G::Move move() const { return moves[best]; }
  Score score() const { return scored ? scores[best] : kNoScore; }
  Score stated_score() const { return claimed_score.value_or(score()); }

  // For scores that rank the moves but are not leads: gives the best move this lead, and keeps the gaps to the others.
  // A gap to a win or a loss has no size, so such a move is left with no score.
  void anchor_scores(Score lead) {
    const Score top = scores[best];
    for (size_t i = 0; i < moves.size(); ++i) {
      const bool has_gap = is_estimate(top) && is_estimate(scores[i]);
      scores[i] = has_gap ? std::max(lead - std::max(top - scores[i], 0), -kLargestEstimate) : kNoScore;
    }
    scores[best] = lead;
  }

  // Keeps the `width` highest-scoring moves, or all if that is 0: the best first, then the rest by score.
  void keep_best(int width) {
    const auto unsorted = moves;
    const MoveScores<G> unsorted_scores = scores;
    std::array<uint16_t, G::MoveList::kCapacity> order;
    const size_t kept = width == 0 ? moves.size() : std::min<size_t>(width, moves.size());
    std::iota(order.begin(), order.begin() + moves.size(), 0);
    std::ranges::partial_sort(order.begin(), order.begin() + kept, order.begin() + moves.size(), {},
                              [&](size_t i) { return std::tuple(i != best, -scores[i], i); });
    moves.resize(kept);
    for (size_t i = 0; i < kept; ++i) {
      moves[i] = unsorted[order[i]];
      scores[i] = unsorted_scores[order[i]];
    }
    best = 0;
  }
};

}  // namespace starhop
