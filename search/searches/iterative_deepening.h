#pragma once

#include "search/searches/root_moves.h"
#include "search/searches/search_player.h"

namespace starhop {

// Iterative deepening over the best few root moves, for the searches that score every move of a node at one ply.
template <Game G, Evaluator<G> E>
class IterativeDeepening : public SearchPlayer<G, E> {
 public:
  using SearchPlayer<G, E>::SearchPlayer;

 protected:
  // The root seat's score for the move that it tries in this place, `depth` plies deep with the move itself. A score
  // that is not above alpha may be just a bound. The answer is ignored if the budget ran out.
  virtual Score search_root_move(G::Move move, size_t number, int depth, Score alpha) = 0;
  // Whether this win or loss, once found, is forced in the game itself.
  virtual bool is_proof(Score score) const = 0;
  virtual void extract_pv() {}

  using SearchPlayer<G, E>::root_;
  PositionHistory<G>* history_ = nullptr;
  Budget* budget_ = nullptr;
  int root_seat_ = kNoSeat;

 private:
  void search_root(PositionHistory<G>& history, Budget& budget, Rng& /*rng*/) final {
    history_ = &history;
    budget_ = &budget;
    root_seat_ = history.position().to_move();
    root_.keep_best(2 * this->settings_.width);
    root_moves_.reset(root_, root_.moves.size());
    for (int depth = 2; depth <= budget.deepest() && !budget.spent(); ++depth) {
      if (root_moves_.is_forced_at(depth) || !is_estimate(root_moves_.best_score())) break;
      const auto search = [&](G::Move move, size_t number, Score alpha) {
        return search_root_move(move, number, depth, alpha);
      };
      // Opponents err, and the slowest loss of a race is often an idle move.
      if (!root_moves_.search_all(budget, RootMoves<G>::WhenLost::kKeepChoice, search)) break;
      root_.depth = depth;
      if (!this->on_progress) continue;
      report();
      this->on_progress(root_);
    }
    report();
  }

  void report() {
    root_moves_.write_to(root_, [&](Score score) { return is_proof(score); });
    // With more seats these searches assume opponents that do not exist, so their scores only rank the moves.
    const G& position = history_->position();
    const bool is_lead = position.seats() == 2 && is_estimate(root_.score());
    const bool is_result = (is_win(root_.score()) || is_loss(root_.score())) && !is_decided(position);
    if (!is_lead && !is_result) this->anchor_scores(position);
    root_.nodes = budget_->nodes();
    extract_pv();
  }

  RootMoves<G> root_moves_;
};

}  // namespace starhop
