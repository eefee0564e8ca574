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
  const Verdict<G>& delegate(Line<G>& line, const Limits& limits, Rng& rng) {
    inner_->on_progress = this->on_progress;
    return inner_->choose(line, limits, rng);
  }

  // For a search whose scores are not those of the real position, so nobody hears of them.
  const Verdict<G>& delegate_quietly(Line<G>& line, const Limits& limits, Rng& rng) {
    inner_->on_progress = {};
    return inner_->choose(line, limits, rng);
  }

  // Returns `verdict_`, with the lead that the evaluator gives its move on the real board.
  const Verdict<G>& with_real_lead(G position) {
    position.play(verdict_.move());
    verdict_.anchor_scores((*values(position))[position.last_mover()]);
    return verdict_;
  }

  Verdict<G> verdict_;

 private:
  std::unique_ptr<Player<G>> inner_;
};

}  // namespace starhop
