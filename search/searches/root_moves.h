#pragma once

#include <ranges>
#include <vector>

#include "search/search_result.h"

namespace starhop {

// The moves at the root of a search that deepens, best first, with what the last iteration found out about each.
template <Game G>
class RootMoves {
 public:
  // From one-ply scores in order, of which so many can be reported as they are.
  void reset(const SearchResult<G>& sorted, size_t exact) {
    moves_.clear();
    for (size_t i = 0; i < sorted.moves.size(); ++i) moves_.push_back({sorted.moves[i], sorted.scores[i], i < exact});
  }

  G::Move best_move() const { return moves_[0].move; }
  Score best_score() const { return moves_[0].score; }

  // Whether a forced move has been searched deeply enough, which is just to give it a score.
  bool is_forced_at(int depth) const {
    constexpr int kDepthOfForcedMove = 4;
    return moves_.size() == 1 && depth > kDepthOfForcedMove;
  }

  // When every move loses: take the one that holds out longest, or keep the earlier choice.
  enum class WhenLost : uint8_t { kDelay, kKeepChoice };

  // One iteration. search(move, number, alpha) gives a move's score, or just an upper bound if it is not above alpha.
  // The best move so far goes first, so even part of an iteration can only improve the choice. Returns whether it was
  // completed.
  template <class Search>
  bool search_all(Budget& budget, WhenLost when_lost, Search search) {
    const Score window = budget.limits().score_window;
    const size_t lines = budget.limits().lines;
    std::vector<RootMove> next = moves_;
    Score top = -kInfinity;
    size_t best = 0;
    size_t searched = 0;
    for (; searched < next.size(); ++searched) {
      Score alpha = is_estimate(top) ? std::max(top - window, -kInfinity) : top;
      if (lines > 1) alpha = std::min(alpha, nth_best_score(std::span(next).first(searched), lines));
      const Score score = search(next[searched].move, searched, alpha);
      if (budget.spent()) break;
      next[searched] = {next[searched].move, score, score > alpha};
      if (score > top && (when_lost == WhenLost::kDelay || !is_loss(score))) best = searched;
      top = std::max(top, score);
    }
    const bool is_complete = searched == next.size();
    // Scores from two depths cannot be drawn from together.
    if (searched == 0 || (!is_complete && (window > 0 || lines > 1))) return false;
    for (RootMove& move : std::span(next).subspan(searched)) move.is_exact = false;
    // Any move that there was no time for is better than one that loses.
    if (is_loss(top) && !is_complete && !is_loss(next[searched].score)) best = searched;
    std::rotate(next.begin(), next.begin() + best, next.begin() + best + 1);
    std::ranges::stable_sort(next.begin() + 1, next.end(), std::greater(), &RootMove::score);
    moves_ = std::move(next);
    return is_complete;
  }

  // Bounds become kNoScore, and so does a win or a loss unless is_proof(score).
  template <class IsProof>
  void write_to(SearchResult<G>& result, IsProof is_proof) const {
    for (size_t i = 0; i < moves_.size(); ++i) {
      const auto [move, score, is_exact] = moves_[i];
      result.moves[i] = move;
      result.scores[i] = is_exact && (is_estimate(score) || is_proof(score)) ? score : kNoScore;
    }
    result.best = 0;
  }

 private:
  struct RootMove {
    G::Move move;
    Score score;    // orders the moves, even where it is only an upper bound
    bool is_exact;  // at the depth of the best move
  };

  static Score nth_best_score(std::span<const RootMove> moves, size_t n) {
    if (moves.size() < n) return -kInfinity;
    auto scores = std::ranges::to<std::vector>(moves | std::views::transform(&RootMove::score));
    std::ranges::nth_element(scores, scores.begin() + (n - 1), std::greater());
    return scores[n - 1];
  }

  std::vector<RootMove> moves_;
};

}  // namespace starhop
