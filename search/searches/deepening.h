#pragma once

#include "search/searches/search_player.h"

namespace starhop {

// Iterative deepening, for the searches that work to a depth.
template <Game G, Evaluator<G> E>
class DeepeningPlayer : public SearchPlayer<G, E> {
 public:
  using SearchPlayer<G, E>::SearchPlayer;

 protected:
  // The root seat's score for root_.moves[number], `depth` plies deep with the move itself. A score outside the window
  // may be just a bound. The answer is ignored if the budget ran out.
  virtual Score search_move(size_t number, int depth, Score alpha, Score beta) = 0;
  // Fills in `root_.expected`.
  virtual void foresee() {}

  using SearchPlayer<G, E>::root_;
  Line<G>* line_ = nullptr;
  Budget* budget_ = nullptr;
  int seat_ = kNoSeat;

 private:
  void look_ahead(Line<G>& line, Budget& budget, Rng& /*rng*/) final {
    line_ = &line;
    budget_ = &budget;
    seat_ = line.position().to_move();
    // A duel's one-ply scores are blind to recaptures, so they rule out nothing, and even its first ply is searched.
    root_.keep_best(Duel<G> ? 0 : 2 * this->settings_.width);
    for (int depth = Duel<G> ? 1 : 2; depth <= budget.deepest() && !budget.spent() && !is_settled(depth); ++depth) {
      search_root(depth);
      root_.keep_best(0);
      root_.nodes = budget.nodes();
      if (!this->on_progress || root_.depth < depth) continue;
      foresee();
      this->on_progress(root_);
    }
    foresee();
  }

  // A duel's search may find a long win before a short one, and following long ones need never end.
  bool is_settled(int depth) const {
    constexpr int kDepthOfForcedMove = 4;  // just to give it a score
    if (root_.moves.size() == 1 && depth > kDepthOfForcedMove) return true;
    return !is_estimate(root_.score()) && (!Duel<G> || depth > 2 * (kWinScore - std::abs(root_.score())) + 4);
  }

  // The best move so far goes first, so even part of a pass can only improve the choice.
  void search_root(int depth) {
    Score top = -kInfinity;
    for (size_t i = 0; i < root_.moves.size(); ++i) {
      const Score score = i == 0 ? search_first(depth) : search_move(i, depth, top, kInfinity);
      if (budget_->spent()) return;
      root_.scores[i] = score;
      if (score <= top) continue;
      top = score;
      // When every move loses a race, the earlier choice stands: opponents err, and the slowest loss is often idle.
      if (Duel<G> || !is_loss(score)) root_.best = i;
    }
    root_.depth = depth;
  }

  // Tries a narrow window round the last score first.
  Score search_first(int depth) {
    constexpr int kLeastDepth = 5;
    Score guess = root_.score();
    for (Score margin = kScoreUnit / 4; Duel<G> && depth >= kLeastDepth && margin < 8 * kScoreUnit; margin *= 3) {
      const Score score = search_move(0, depth, guess - margin, guess + margin);
      if (std::abs(score - std::exchange(guess, score)) < margin || budget_->spent()) return score;
      if (!is_estimate(score)) break;
    }
    return search_move(0, depth, -kInfinity, kInfinity);
  }
};

}  // namespace starhop
