#pragma once

#include "search/searches/deepening.h"
#include "search/searches/transposition_table.h"

namespace starhop {

// Principal variation search of the root seat against everyone else. With two seats that is plain alpha-beta. With
// more it is paranoid search, or best-reply search, in which just one opponent moves between the root seat's turns.
template <Game G, Evaluator<G> E>
class AlphaBeta final : public DeepeningPlayer<G, E> {
 public:
  AlphaBeta(E evaluator, const SearchSettings& settings)
      : DeepeningPlayer<G, E>(std::move(evaluator), settings),
        best_reply_(settings.strategy == Strategy::kBestReply),
        table_(settings.hash) {}

  void new_game() override { table_.new_game(); }

 private:
  using DeepeningPlayer<G, E>::line_;
  using DeepeningPlayer<G, E>::budget_;
  using DeepeningPlayer<G, E>::seat_;
  using Table = TranspositionTable<G>;
  using Options = StackList<Ranked<G>, (kMaxSeats - 1) * G::MoveList::kCapacity>;

  Score search_move(G::Move move, int depth, Score to_beat) override {
    return try_option({0, move, static_cast<int16_t>(seat_)}, depth, 0, to_beat, kInfinity, to_beat != -kInfinity);
  }

  // 1 for the root seat and -1 for the others. Scores are from the side of whoever moves.
  int side(int seat) const { return seat == seat_ ? 1 : -1; }
  uint64_t key() const { return line_->position().hash() + seat_; }

  void play(int seat, G::Move move) {
    line_->play_as(seat, move);
    if (best_reply_ && seat != seat_ && line_->position().to_move() != seat_) line_->give_turn_to(seat_);
  }

  // With `scout`, a null window first tests whether the move beats alpha at all.
  Score try_option(Ranked<G> option, int depth, int ply, Score alpha, Score beta, bool scout) {
    play(option.seat, option.move);
    const int sign = side(option.seat) * side(line_->position().to_move());
    const auto within = [&](Score low, Score high) {
      return sign > 0 ? search(depth - 1, ply + 1, low, high) : -search(depth - 1, ply + 1, -high, -low);
    };
    Score score = 0;
    if (const Result result = line_->result(); result.over()) {
      score = side(option.seat) * score_of(result, seat_, ply + 1);
    } else {
      scout = scout && depth > 2 && beta > alpha + 1;
      if (scout) score = within(alpha, alpha + 1);
      if (!scout || (score > alpha && score < beta)) score = within(alpha, beta);
    }
    line_->undo();
    return score;
  }

  // Calls visit(seat, moves, scores for the root seat) for each seat that may move here.
  template <class Visit>
  void expand(int ply, Visit visit) {
    const G& position = line_->position();
    const auto visit_mover = [&] {
      typename G::MoveList moves;
      MoveScores<G> scores;
      this->list_moves(position, moves);
      score_moves(*line_, this->evaluator_, moves, seat_, ply, scores);
      budget_->count(moves.size());
      visit(position.to_move(), moves, scores);
    };
    const int mover = position.to_move();
    if (!best_reply_ || mover == seat_) return visit_mover();
    for (int seat = 0; seat < position.seats(); ++seat) {
      if (seat == seat_) continue;
      line_->give_turn_to(seat);
      visit_mover();
    }
    line_->give_turn_to(mover);
  }

  Score search_horizon(int ply) {
    Score highest = -kInfinity;
    Score lowest = kInfinity;
    expand(ply, [&](int /*seat*/, const auto& moves, const auto& scores) {
      for (size_t i = 0; i < moves.size(); ++i) {
        highest = std::max(highest, scores[i]);
        lowest = std::min(lowest, scores[i]);
      }
    });
    return line_->position().to_move() == seat_ ? highest : -lowest;
  }

  Score search(int depth, int ply, Score alpha, Score beta) {
    if (budget_->spent()) return 0;
    if (depth == 1) return search_horizon(ply);

    const uint64_t hash = key();
    const auto* known = table_.find(hash);
    if (known != nullptr && known->depth >= depth) {
      const Score lower = Table::unpack(known->lower, ply);
      const Score upper = Table::unpack(known->upper, ply);
      if (lower >= beta || lower == upper) return lower;
      if (upper <= alpha) return upper;
    }

    Options options;
    expand(ply, [&](int seat, const auto& moves, const auto& scores) {
      for (size_t i = 0; i < moves.size(); ++i) {
        const bool was_best = known != nullptr && known->move == moves[i] && known->seat == seat;
        options.push_back({was_best ? kInfinity : side(seat) * scores[i], moves[i], static_cast<int16_t>(seat)});
      }
    });

    Ranked<G> best{-kInfinity};
    for (size_t i = 0; i < this->breadth(options.size()) && best.score < beta; ++i) {
      Ranked<G> option = take_next_best(options, i);
      option.score = try_option(option, depth, ply, std::max(alpha, best.score), beta, i > 0);
      if (budget_->spent()) return 0;
      if (option.score > best.score) best = option;
    }
    table_.store(hash, {.depth = static_cast<uint8_t>(depth),
                        .seat = static_cast<uint8_t>(best.seat),
                        .lower = Table::pack(best.score > alpha ? best.score : -kInfinity, ply),
                        .upper = Table::pack(best.score < beta ? best.score : kInfinity, ply),
                        .move = best.move});
    return best.score;
  }

  void foresee() override {
    Verdict<G>& root = this->root_;
    const size_t length = line_->length();
    root.expected.clear();
    line_->play(root.move());
    for (int ply = 1; ply < root.depth && !line_->result().over(); ++ply) {
      const auto* known = table_.find(key());
      if (known == nullptr || known->seat != line_->position().to_move()) break;
      typename G::MoveList moves;
      line_->position().legal_moves(moves);
      if (!std::ranges::count(moves, known->move)) break;
      root.expected.push_back(known->move);
      line_->play(known->move);
    }
    line_->rewind(length);
  }

  const bool best_reply_;
  Table table_;
};

}  // namespace starhop
