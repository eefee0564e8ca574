#pragma once

#include "search/player.h"
#include "search/searches/settings.h"

namespace starhop {

// What all searches share: scoring every move at one ply. Alone, it is the greedy player.
template <Game G, Evaluator<G> E>
class SearchPlayer : public Player<G> {
 public:
  SearchPlayer(E evaluator, const SearchSettings& settings) : evaluator_(std::move(evaluator)), settings_(settings) {}

  const SearchResult<G>& choose(PositionHistory<G>& history, const Limits& limits, Rng& rng) final {
    Budget budget(limits, GameTraits<G>::kNodesPerClockCheck);
    history.reserve_ahead(kLongestLookahead);
    const typename PositionHistory<G>::SearchScope scope(history);
    const G& position = history.position();
    position.legal_moves(root_.moves);
    remove_banned(position, limits, root_.moves);
    drop_detours(position, root_.moves);
    score_moves(history, evaluator_, root_.moves, position.to_move(), 0, root_.scores);
    budget.count(root_.moves.size());
    root_.scored = true;
    root_.visited = false;
    choose_at_one_ply(history, rng);
    root_.depth = 1;
    root_.pv.clear();
    root_.other_pvs.clear();
    // A duel's one-ply score is not worth reporting, even for a move that is forced.
    const bool has_choice = budget.deepest() > 1 && root_.moves.size() > 1;
    const bool is_settled = is_win(root_.score()) && (!Duel<G> || limits.lines <= 1);
    if ((has_choice || Duel<G>) && !is_settled) search_root(history, budget, rng);
    // After the first win a lead shrinks with each round, so only the lead at one ply is the lead here.
    if (is_decided(history.position())) anchor_scores(history.position());
    root_.nodes = budget.nodes();
    return root_;
  }

  std::optional<SeatScores> values(const G& position) final { return evaluator_.values(position); }

 protected:
  static constexpr int kLongestLookahead = 4 * kMaxDepth;

  // Improves on `root_`, which holds the one-ply scores.
  virtual void search_root(PositionHistory<G>& /*history*/, Budget& /*budget*/, Rng& /*rng*/) {}

  // Reports the evaluator's own lead for the chosen move, in place of a score that is not one.
  void anchor_scores(const G& position) {
    typename G::MoveList chosen;
    MoveScores<G> lead;
    chosen.push_back(root_.move());
    evaluator_.score_moves(position, chosen, position.to_move(), lead);
    root_.anchor_scores(lead[0]);
  }

  // The moves to consider below the root. A width of 0 asks for an exhaustive search.
  void list_moves(const G& position, G::MoveList& moves) const {
    if (settings_.width == 0) {
      position.legal_moves(moves);
    } else {
      position.promising_moves(moves);
      drop_detours(position, moves);
    }
  }

  void drop_detours(const G& position, G::MoveList& moves) const {
    if constexpr (requires { GameTraits<G>::drop_detours(position, moves); })
      if (settings_.width > 0) GameTraits<G>::drop_detours(position, moves);
  }

  // How many of `count` moves are searched further.
  size_t moves_to_try(size_t count, int widths = 1) const {
    return settings_.width == 0 ? count : std::min(count, size_t{1} * widths * settings_.width);
  }

  E evaluator_;
  const SearchSettings settings_;
  SearchResult<G> root_;

 private:
  // One-ply scores see only wins. Draws are dearer to find, so only the best move is checked.
  void choose_at_one_ply(PositionHistory<G>& history, Rng& rng) {
    while (true) {
      root_.best = draw_best({root_.scores.data(), root_.moves.size()}, rng);
      const bool may_draw = Race<G> && history.position().needs_history() && is_estimate(root_.score());
      if (!may_draw || root_.score() == 0 || !history.result_after(root_.move()).over()) return;
      root_.scores[root_.best] = 0;
    }
  }
};

}  // namespace starhop
