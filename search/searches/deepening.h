#pragma once

#include "search/searches/search_player.h"

namespace starhop {

// Iterative deepening, for the searches that work to a depth.
template <Game G, Evaluator<G> E>
class DeepeningPlayer : public SearchPlayer<G, E> {
 public:
  using SearchPlayer<G, E>::SearchPlayer;

 protected:
  // The root seat's score for the move that it tries in this place, `depth` plies deep with the move itself. A score
  // outside the window may be just a bound. The answer is ignored if the budget ran out.
  virtual Score search_move(G::Move move, size_t number, int depth, Score alpha, Score beta) = 0;
  // Whether this win or loss, once found, is forced in the game itself.
  virtual bool is_proof(Score score) const = 0;
  // Fills in `root_.expected`.
  virtual void foresee() {}

  using SearchPlayer<G, E>::root_;
  PositionHistory<G>* history_ = nullptr;
  Budget* budget_ = nullptr;
  int seat_ = kNoSeat;

 private:
  struct RootMove {
    G::Move move;
    Score score;    // orders the moves, even where it is only an upper bound
    bool is_exact;  // at the depth of the best move
  };

  void look_ahead(PositionHistory<G>& history, Budget& budget, Rng& /*rng*/) final {
    history_ = &history;
    budget_ = &budget;
    seat_ = history.position().to_move();
    // A duel's one-ply scores are blind to recaptures, so they rule out nothing, and even its first ply is searched.
    root_.keep_best(Duel<G> ? 0 : 2 * this->settings_.width);
    moves_.clear();
    for (size_t i = 0; i < root_.moves.size(); ++i)
      moves_.push_back({root_.moves[i], root_.scores[i], i == 0 || !Duel<G>});

    for (int depth = Duel<G> ? 1 : 2; depth <= budget.deepest() && !budget.spent() && !is_settled(depth); ++depth) {
      search_root(depth);
      if (!this->on_progress || root_.depth < depth) continue;
      report();
      this->on_progress(root_);
    }
    report();
  }

  // A duel's search may find a long win before a short one, and following long ones need never end.
  bool is_settled(int depth) const {
    constexpr int kDepthOfForcedMove = 4;  // just to give it a score
    if (moves_.size() == 1 && depth > kDepthOfForcedMove) return true;
    const Score top = moves_[0].score;
    return !is_estimate(top) && (!Duel<G> || depth > 2 * (kWinScore - std::abs(top)) + 4);
  }

  // The best move so far goes first, so even part of a pass can only improve the choice.
  void search_root(int depth) {
    const Score window = budget_->limits().score_window;
    std::vector<RootMove> next = moves_;
    Score top = -kInfinity;
    size_t best = 0;
    size_t searched = 0;
    for (; searched < next.size(); ++searched) {
      const Score alpha = is_estimate(top) ? std::max(top - window, -kInfinity) : top;
      const Score score =
          searched == 0 ? search_first(depth) : search_move(next[searched].move, searched, depth, alpha, kInfinity);
      if (budget_->spent()) break;
      next[searched] = {next[searched].move, score, score > alpha};
      // When every move loses a race, the earlier choice stands: opponents err, and the slowest loss is often idle.
      if (score > top && (Duel<G> || !is_loss(score))) best = searched;
      top = std::max(top, score);
    }
    const bool is_complete = searched == next.size();
    // Scores from two depths cannot be drawn from together.
    if (searched == 0 || (!is_complete && window > 0)) return;
    if (is_complete) root_.depth = depth;
    for (RootMove& move : std::span(next).subspan(searched)) move.is_exact = false;
    // Any move that there was no time for is better than one that loses.
    if (is_loss(top) && !is_complete && !is_loss(next[searched].score)) best = searched;

    std::rotate(next.begin(), next.begin() + best, next.begin() + best + 1);
    std::ranges::stable_sort(next.begin() + 1, next.end(), std::greater(), &RootMove::score);
    moves_ = std::move(next);
  }

  // Aspiration windows: a narrow window round the last score is tried first, and widened until the score falls in it.
  Score search_first(int depth) {
    constexpr int kLeastDepth = 5;
    Score guess = moves_[0].score;
    for (Score margin = kScoreUnit / 4; Duel<G> && depth >= kLeastDepth && margin < 8 * kScoreUnit; margin *= 3) {
      const Score score = search_move(moves_[0].move, 0, depth, guess - margin, guess + margin);
      if (std::abs(score - std::exchange(guess, score)) < margin || budget_->spent()) return score;
      if (!is_estimate(score)) break;
    }
    return search_move(moves_[0].move, 0, depth, -kInfinity, kInfinity);
  }

  void report() {
    for (size_t i = 0; i < moves_.size(); ++i) {
      const auto [move, score, is_exact] = moves_[i];
      root_.moves[i] = move;
      root_.scores[i] = is_exact && (is_estimate(score) || is_proof(score)) ? score : kNoScore;
    }
    root_.best = 0;
    // With more seats these searches assume opponents that do not exist, so their scores only rank the moves.
    const G& position = history_->position();
    const bool is_lead = position.seats() == 2 && is_estimate(root_.score());
    const bool is_result = (is_win(root_.score()) || is_loss(root_.score())) && !is_decided(position);
    if (!is_lead && !is_result) this->anchor_scores(position);
    root_.nodes = budget_->nodes();
    foresee();
  }

  std::vector<RootMove> moves_;  // the best first
};

}  // namespace starhop
