#pragma once

#include "search/searches/alpha_beta.h"

namespace starhop {

// Alpha-beta that scores every move at one ply, and tries the best few. With more than two seats it is paranoid
// search, or best-reply search, in which just one opponent moves between the root seat's turns.
template <Game G, Evaluator<G> E>
class RankedAlphaBeta final : public AlphaBeta<G, E, RankedAlphaBeta<G, E>> {
  using Base = AlphaBeta<G, E, RankedAlphaBeta>;
  friend Base;

 public:
  RankedAlphaBeta(E evaluator, const SearchSettings& settings, std::shared_ptr<TranspositionTable<G>> table)
      : Base(std::move(evaluator), settings, std::move(table)) {}

 private:
  using Base::history_;
  using Base::seat_;
  using typename Base::Node;
  using typename Base::Options;

  static constexpr int kHorizon = 1;

  void play(const Node& /*node*/, ScoredMove<G> option) {
    history_->play_as(option.seat, option.move);
    if (best_reply_ && option.seat != seat_ && history_->position().to_move() != seat_) history_->give_turn_to(seat_);
  }

  std::optional<Score> terminal_score(int mover, int ply) const {
    const Result result = history_->result();
    return result.over() ? std::optional(this->side(mover) * score_of(result, seat_, ply)) : std::nullopt;
  }

  static bool can_trust(Score /*stored*/, int /*ply*/) { return true; }

  // A result is forced only if no move was left out. Beyond two seats, best-reply search skips turns, and a paranoid
  // loss needs the others to conspire.
  bool is_proof(Score score) const override {
    return this->settings_.width == 0 && (history_->position().seats() == 2 || (!best_reply_ && is_win(score)));
  }

  // Calls visit(seat, moves, scores for the root seat) for each seat that may move here.
  template <class Visit>
  void expand(int ply, Visit visit) {
    const G& position = history_->position();
    const auto visit_mover = [&] {
      typename G::MoveList moves;
      MoveScores<G> scores;
      this->list_moves(position, moves);
      score_moves(*history_, this->evaluator_, moves, seat_, ply, scores);
      this->budget_->count(moves.size());
      visit(position.to_move(), moves, scores);
    };
    const int mover = position.to_move();
    if (!best_reply_ || mover == seat_) return visit_mover();
    for (int seat = 0; seat < position.seats(); ++seat) {
      if (seat == seat_) continue;
      history_->give_turn_to(seat);
      visit_mover();
    }
    history_->give_turn_to(mover);
  }

  Score search_horizon(int ply, Score /*alpha*/, Score /*beta*/) {
    Score highest = -kInfinity;
    Score lowest = kInfinity;
    expand(ply, [&](int /*seat*/, const auto& moves, const auto& scores) {
      for (size_t i = 0; i < moves.size(); ++i) {
        highest = std::max(highest, scores[i]);
        lowest = std::min(lowest, scores[i]);
      }
    });
    return history_->position().to_move() == seat_ ? highest : -lowest;
  }

  std::optional<Score> prepare(const Node& node, Options& options) {
    expand(node.ply, [&](int seat, const auto& moves, const auto& scores) {
      for (size_t i = 0; i < moves.size(); ++i) {
        options.push_back({node.was_best(seat, moves[i]) ? kInfinity : this->side(seat) * scores[i], moves[i],
                           static_cast<int16_t>(seat)});
      }
    });
    return std::nullopt;
  }

  bool has_enough(const Node& /*node*/, const Options& options, size_t tried, Score /*best*/) const {
    return tried >= this->breadth(options.size());
  }

  static int reduction(const Node& /*node*/, ScoredMove<G> /*option*/, size_t /*number*/, Score /*best*/) { return 0; }
  static void learn(const Node& /*node*/, std::span<const ScoredMove<G>> /*tried*/) {}

  const bool best_reply_ = this->settings_.strategy == Strategy::kBestReply;
};

}  // namespace starhop
