#pragma once

#include "search/searches/iterative_deepening.h"
#include "search/searches/scored_move.h"

namespace starhop {

// Max^n: every seat takes the move that is best for itself.
template <Game G, Evaluator<G> E>
class MaxN final : public IterativeDeepening<G, E> {
 public:
  using IterativeDeepening<G, E>::IterativeDeepening;

 private:
  using IterativeDeepening<G, E>::history_;
  using IterativeDeepening<G, E>::budget_;

  Score search_root_move(G::Move move, size_t /*number*/, int depth, Score /*alpha*/) override {
    return search_move(move, depth, 0)[this->root_seat_];
  }

  // With more than two seats, the result rests on how the others break their ties.
  bool is_proof(Score /*score*/) const override {
    return this->settings_.width == 0 && history_->position().seats() == 2;
  }

  SeatScores search_move(G::Move move, int depth, int ply) {
    history_->play(move);
    SeatScores values{};
    if (const Result result = history_->result(); result.over()) {
      for (int seat = 0; seat < kMaxSeats; ++seat) values[seat] = score_of(result, seat, ply + 1);
    } else {
      values = depth == 1 ? this->evaluator_.values(history_->position()) : search(depth - 1, ply + 1);
    }
    history_->undo();
    return values;
  }

  SeatScores search(int depth, int ply) {
    if (budget_->spent()) return {};
    const int mover = history_->position().to_move();
    typename G::MoveList moves;
    MoveScores<G> scores;
    this->list_moves(history_->position(), moves);
    score_moves(*history_, this->evaluator_, moves, mover, ply, scores);
    budget_->count(moves.size());

    StackList<ScoredMove<G>, G::MoveList::kCapacity> ordered;
    for (size_t i = 0; i < moves.size(); ++i) ordered.push_back({scores[i], moves[i]});
    SeatScores best = search_move(pick_best(ordered, 0).move, depth, ply);
    for (size_t i = 1; depth > 1 && i < this->moves_to_try(ordered.size()); ++i) {
      const SeatScores values = search_move(pick_best(ordered, i).move, depth, ply);
      if (values[mover] > best[mover]) best = values;
    }
    return best;
  }
};

}  // namespace starhop
