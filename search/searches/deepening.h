#pragma once

#include "search/searches/search_player.h"

namespace starhop {

// Iterative deepening, for the searches that work to a depth.
template <Game G, Evaluator<G> E>
class DeepeningPlayer : public SearchPlayer<G, E> {
 public:
  using SearchPlayer<G, E>::SearchPlayer;

 protected:
  // The root seat's score for a move, `depth` plies deep with the move itself. Any score no higher than `to_beat` may
  // be an upper bound. The answer is ignored if the budget ran out.
  virtual Score search_move(G::Move move, int depth, Score to_beat) = 0;

  // Fills in `root_.expected`.
  virtual void foresee() {}

  Line<G>* line_ = nullptr;
  Budget* budget_ = nullptr;
  int seat_ = kNoSeat;

 private:
  void look_ahead(Line<G>& line, Budget& budget, Rng& /*rng*/) final {
    line_ = &line;
    budget_ = &budget;
    seat_ = line.position().to_move();
    Verdict<G>& root = this->root_;
    root.keep_best(2 * this->settings_.width);
    for (int depth = 2; depth <= budget.deepest() && !budget.spent() && is_estimate(root.score()); ++depth) {
      search_root(depth);
      root.keep_best(0);
      root.nodes = budget.nodes();
      foresee();
      if (this->on_progress && root.depth == depth) this->on_progress(root);
    }
  }

  // The best move so far goes first, so even part of a pass can only improve the choice.
  void search_root(int depth) {
    Verdict<G>& root = this->root_;
    Score top = -kInfinity;
    for (size_t i = 0; i < root.moves.size(); ++i) {
      const Score score = search_move(root.moves[i], depth, top);
      if (budget_->spent()) return;
      root.scores[i] = score;
      if (score <= top) continue;
      top = score;
      // When every move loses, the earlier choice stands: opponents err, and the slowest loss is often an idle move.
      if (!is_loss(score)) root.best = i;
    }
    root.depth = depth;
  }
};

}  // namespace starhop
