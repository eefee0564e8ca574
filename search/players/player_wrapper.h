#pragma once

#include "search/player.h"

namespace starhop {

// A player that leaves most moves to another, which must have an evaluator.
template <Game G>
class PlayerWrapper : public Player<G> {
 public:
  explicit PlayerWrapper(std::unique_ptr<Player<G>> inner) : inner_(std::move(inner)) {}

  void new_game() final { inner_->new_game(); }
  std::optional<SeatScores> values(const G& position) final { return inner_->values(position); }

 protected:
  const SearchResult<G>& delegate(PositionHistory<G>& history, const Limits& limits, Rng& rng) {
    inner_->on_progress = this->on_progress;
    return inner_->choose(history, limits, rng);
  }

  // For a search whose scores are not those of the real position, so nobody hears of them.
  const SearchResult<G>& delegate_quietly(PositionHistory<G>& history, const Limits& limits, Rng& rng) {
    inner_->on_progress = {};
    return inner_->choose(history, limits, rng);
  }

  // Returns `result_`, with the lead that the evaluator gives its move on the real board.
  const SearchResult<G>& with_real_lead(G position) {
    position.play(result_.move());
    result_.anchor_scores((*values(position))[position.last_mover()]);
    return result_;
  }

  SearchResult<G> result_;

 private:
  std::unique_ptr<Player<G>> inner_;
};

}  // namespace starhop
