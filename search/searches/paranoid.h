#pragma once

#include "search/best_lines.h"
#include "search/searches/iterative_deepening.h"
#include "search/searches/transposition_table.h"

namespace starhop {

// Alpha-beta of the root seat against everyone else. It scores every move of a node at one ply, and tries the best few.
// As best-reply search, it lets just one opponent move between the root seat's turns. Scores are from the side of
// whoever moves.
template <Game G, Evaluator<G> E>
class Paranoid final : public IterativeDeepening<G, E> {
 public:
  Paranoid(E evaluator, const SearchSettings& settings, std::shared_ptr<TranspositionTable<G>> table)
      : IterativeDeepening<G, E>(std::move(evaluator), settings), table_(std::move(table)) {}

  void new_game() override { table_->new_game(); }

 private:
  using IterativeDeepening<G, E>::history_;
  using IterativeDeepening<G, E>::budget_;
  using IterativeDeepening<G, E>::root_seat_;

  // 1 for the root seat and -1 for the others.
  int side(int seat) const { return seat == root_seat_ ? 1 : -1; }
  // A position has another value for each root seat.
  uint64_t key() const { return history_->position().hash() + root_seat_; }

  Score search_root_move(G::Move move, size_t number, int depth, Score alpha) override {
    return search_move({0, move, static_cast<int16_t>(root_seat_)}, number, depth, 0, alpha, kInfinity);
  }

  // A result is forced only if no move was left out. Beyond two seats, best-reply search skips turns, and a paranoid
  // loss needs the others to conspire.
  bool is_proof(Score score) const override {
    const int width = this->settings_.width;
    const bool tries_all =
        width == 0 || (GameTraits<G>::kEveryMoveIsPromising && width >= G::MoveList::kCapacity && !is_best_reply_);
    return tries_all && (history_->position().seats() == 2 || (!is_best_reply_ && is_win(score)));
  }

  void extract_pv() override {
    write_pvs_from_table(this->root_, budget_->limits().lines, *history_, [&](const G& position) {
      const auto entry = table_->probe(key());
      return entry && entry->seat() == position.to_move() ? std::optional(entry->move()) : std::nullopt;
    });
  }

  Score search(int depth, int ply, Score alpha, Score beta) {
    if (budget_->spent()) return 0;
    if (depth <= 1 || ply >= kMaxDepth) return best_static_score(ply);

    const uint64_t hash = key();
    const auto entry = table_->probe(hash);
    if (const auto score = entry ? entry->cutoff(depth, ply, alpha, beta) : std::nullopt) return *score;

    // Move ordering: the table's move, and then by the score at one ply.
    StackList<ScoredMove<G>, (kMaxSeats - 1) * G::MoveList::kCapacity> ordered;
    for_each_mover(ply, [&](int seat, const auto& moves, const auto& scores) {
      for (size_t i = 0; i < moves.size(); ++i) {
        const bool is_table_move = entry && entry->move() == moves[i] && entry->seat() == seat;
        ordered.push_back({is_table_move ? kInfinity : side(seat) * scores[i], moves[i], static_cast<int16_t>(seat)});
      }
    });

    ScoredMove<G> best{-kInfinity};
    for (size_t number = 0; number < this->moves_to_try(ordered.size()) && best.score < beta; ++number) {
      const ScoredMove<G> next = pick_best(ordered, number);
      const Score score = search_move(next, number, depth, ply, std::max(alpha, best.score), beta);
      if (budget_->spent()) return 0;
      if (score > best.score) best = {score, next.move, next.seat};
    }
    table_->store(hash, {best, depth, ply, alpha, beta});
    return best.score;
  }

  Score search_move(ScoredMove<G> next, size_t number, int depth, int ply, Score alpha, Score beta) {
    history_->play_as(next.seat, next.move);
    if (is_best_reply_ && next.seat != root_seat_) history_->give_turn_to(root_seat_);
    table_->prefetch(key());

    // The window is turned round only when the turn passes to the other side.
    const bool keeps_side = side(next.seat) == side(history_->position().to_move());
    const auto search_child = [&](Score high) {
      return keeps_side ? search(depth - 1, ply + 1, alpha, high) : -search(depth - 1, ply + 1, -high, -alpha);
    };
    Score score = 0;
    if (const Result result = history_->result(); result.over()) {
      score = side(next.seat) * score_of(result, root_seat_, ply + 1);
    } else {
      // Principal variation search: after the first move, a null window tests whether a move beats alpha at all.
      const bool tries_null_window = number > 0 && depth > 2 && beta > alpha + 1;
      if (tries_null_window) score = search_child(alpha + 1);
      if (!tries_null_window || (score > alpha && score < beta)) score = search_child(beta);
    }
    history_->undo();
    return score;
  }

  // The last ply needs no moves to be made, since the evaluator scores them all at once.
  Score best_static_score(int ply) {
    Score highest = -kInfinity;
    Score lowest = kInfinity;
    for_each_mover(ply, [&](int /*seat*/, const auto& moves, const auto& scores) {
      for (size_t i = 0; i < moves.size(); ++i) {
        highest = std::max(highest, scores[i]);
        lowest = std::min(lowest, scores[i]);
      }
    });
    return history_->position().to_move() == root_seat_ ? highest : -lowest;
  }

  // Calls visit(seat, moves, scores for the root seat) for each seat that may move here.
  template <class Visit>
  void for_each_mover(int ply, Visit visit) {
    const G& position = history_->position();
    const auto visit_mover = [&] {
      typename G::MoveList moves;
      MoveScores<G> scores;
      this->list_moves(position, moves);
      score_moves(*history_, this->evaluator_, moves, root_seat_, ply, scores);
      budget_->count(moves.size());
      visit(position.to_move(), moves, scores);
    };
    const int mover = position.to_move();
    if (!is_best_reply_ || mover == root_seat_) return visit_mover();
    for (int seat = 0; seat < position.seats(); ++seat) {
      if (seat == root_seat_) continue;
      history_->give_turn_to(seat);
      visit_mover();
    }
    history_->give_turn_to(mover);
  }

  const bool is_best_reply_ = this->settings_.strategy == Strategy::kBestReply;
  std::shared_ptr<TranspositionTable<G>> table_;
};

}  // namespace starhop
