#pragma once

#include "search/searches/alpha_beta.h"
#include "search/searches/move_history.h"

namespace starhop {

// Alpha-beta as chess engines have it: captures are played out at the horizon, and unpromising lines are cut short by
// null moves, futility and late move reductions. A width of 0 turns the cutting off.
template <Duel G, Evaluator<G> E>
class DuelAlphaBeta final : public AlphaBeta<G, E, DuelAlphaBeta<G, E>> {
  using Base = AlphaBeta<G, E, DuelAlphaBeta>;
  friend Base;

 public:
  DuelAlphaBeta(E evaluator, const SearchSettings& settings, std::shared_ptr<TranspositionTable<G>> table)
      : Base(std::move(evaluator), settings, std::move(table)) {}

  void new_game() override {
    Base::new_game();
    history_.clear();
  }

 private:
  using Base::budget_;
  using Base::history_;
  using typename Base::Node;
  using typename Base::Options;

  static constexpr int kHorizon = 0;
  // Moves are tried in these bands, and quiet ones by their merit below them.
  static constexpr Score kKiller = 4 * MoveHistory<G>::kMost;
  static constexpr Score kCapture = 2 * kKiller;
  static constexpr Score kRemembered = 4 * kKiller;
  static constexpr int kNullMove = G::kMoveClasses;

  static constexpr Score hundredths(int amount) { return amount * kScoreUnit / 100; }

  // What is known of a node on the line being searched.
  struct Frame {
    Score estimate = kNoScore;  // none in check
    bool improving = false;     // on this side's estimate a move ago
    int arrived_by = kNullMove;
  };

  Frame& frame(int ply) { return frames_[ply + 2]; }
  Score estimate() { return this->evaluator_.values(history_->position())[history_->position().to_move()]; }

  // To the side that has just moved, if a repetition or the lack of captures ends the line `ply` plies from the root.
  // A ruling depends on the way to a position, which the table forgets, so it scores below any mate.
  std::optional<Score> terminal_score(int mover, int ply) const {
    constexpr Score kPredictedRuling = kLargestEstimate - 4 * kMaxDepth;
    const auto positions = history_->positions();
    const Result first_repeat = G::judge_history(positions, 1);
    if (!first_repeat.over()) return std::nullopt;
    const auto score = [&](Result result, Score win) {
      return result.winner == kNoSeat ? 0 : result.winner == mover ? win - ply : ply - win;
    };
    if (const Result ruling = G::judge_history(positions, 2); ruling.over()) return score(ruling, kLargestEstimate);
    // A cycle within the search can be forced again, since every way out of it is searched too. One that began before
    // the root cannot.
    if (std::cmp_greater(G::cycle_length(positions, 1), ply)) return std::nullopt;
    return score(first_repeat, kPredictedRuling);
  }

  // A stored mate may come too late, if the plies without a capture run out first.
  bool can_trust(Score stored, int ply) const {
    const int plies_to_mate = kWinScore - std::abs(stored) - ply;
    return plies_to_mate <= history_->position().plies_until_draw() || is_estimate(stored);
  }

  // No move is pruned while every move tried so far is mated.
  bool is_proof(Score /*score*/) const override { return true; }

  void play(const Node& node, ScoredMove<G> option) {
    frame(node.ply + 1).arrived_by = history_->position().move_class(option.move);
    history_->play(option.move);
  }

  static Score capture_order(const G& position, G::Move move) {
    // Cheaper pieces have the lower classes.
    return 8 * position.captured_worth(move) - 16 * position.move_class(move) / G::kMoveClasses;
  }

  Score search_horizon(int ply, Score alpha, Score beta) {
    const G& position = history_->position();
    budget_->count(1);
    if (ply >= 2 * kMaxDepth) return estimate();
    const bool in_check = position.in_check();
    const Score standing = in_check ? ply - kWinScore : estimate();
    if (standing >= beta) return standing;
    typename G::MoveList moves;
    in_check ? position.legal_moves(moves) : position.captures(moves);
    Options options;
    for (const auto move : moves) options.push_back({capture_order(position, move), move});

    Score best = standing;
    for (size_t i = 0; i < options.size() && best < beta; ++i) {
      const auto move = pick_best(options, i).move;
      if (selective_ && !is_loss(best)) {
        const int captured = position.captured_worth(move);
        if (captured == 0) break;
        if (!in_check && standing + hundredths(2 * captured + 120) <= alpha) break;
        if (position.static_exchange(move) < 0) continue;
      }
      history_->play(move);
      const auto ruling = in_check ? terminal_score(position.to_move(), ply + 1) : std::nullopt;
      best = std::max(best, ruling ? *ruling : -search_horizon(ply + 1, -beta, -std::max(alpha, best)));
      history_->undo();
    }
    return best;
  }

  std::optional<Score> prepare(Node& node, Options& options) {
    const G& position = history_->position();
    budget_->count(1);
    Frame& here = frame(node.ply);
    here.estimate = position.in_check() ? kNoScore : estimate();
    here.improving = here.estimate > frame(node.ply - 2).estimate;
    if (selective_ && here.estimate != kNoScore && !node.is_principal() && is_estimate(node.beta))
      if (const auto settled = settle_early(node)) return settled;
    // A node that has not been seen before is seldom important, and its moves are in poor order.
    if (selective_ && node.depth >= 4 && !node.known) --node.depth;

    typename G::MoveList moves;
    position.legal_moves(moves);
    if (moves.empty()) return node.ply - kWinScore;
    for (const auto move : moves)
      options.push_back({order(node, position, move), move, static_cast<int16_t>(position.to_move())});
    return std::nullopt;
  }

  Score order(const Node& node, const G& position, G::Move move) {
    if (node.was_best(position.to_move(), move)) return kRemembered;
    if (position.captured_worth(move) > 0)
      return position.static_exchange(move) >= 0 ? kCapture + capture_order(position, move) : 0;
    if (history_.is_killer(node.ply, move)) return kKiller;
    return history_.merit(frame(node.ply).arrived_by, position.move_class(move));
  }

  // Gives up on a node that is far outside the window, or that stays above it even if the side to move passes.
  std::optional<Score> settle_early(const Node& node) {
    const Frame& here = frame(node.ply);
    if (node.depth <= 7 && here.estimate - hundredths(75 * (node.depth - here.improving) + 15) >= node.beta)
      return (here.estimate + node.beta) / 2;
    if (node.depth <= 2 && here.estimate + hundredths(250 * node.depth) < node.alpha)
      if (const Score score = search_horizon(node.ply, node.alpha, node.beta); score <= node.alpha) return score;
    if (here.estimate < node.beta || node.depth < 2 || here.arrived_by == kNullMove ||
        !history_->position().has_spare_moves())
      return std::nullopt;
    const int plies = 4 + node.depth / 4 + std::min((here.estimate - node.beta) / hundredths(200), 3);
    frame(node.ply + 1).arrived_by = kNullMove;
    history_->pass();
    const Score score = -this->search(node.depth - plies, node.ply + 1, -node.beta, -node.alpha);
    history_->undo();
    return score >= node.beta ? std::optional(is_win(score) ? node.beta : score) : std::nullopt;
  }

  bool has_enough(const Node& node, const Options& /*options*/, size_t tried, Score best) {
    const int enough = (6 + 2 * node.depth * node.depth) / (frame(node.ply).improving ? 1 : 2) + 2;
    return selective_ && !is_loss(best) && std::cmp_greater_equal(tried, enough);
  }

  // Called with the move made.
  int reduction(const Node& node, ScoredMove<G> option, size_t number, Score best) {
    if (!selective_ || number == 0) return 0;
    const G& before = history_->positions()[history_->length() - 2];
    const Frame& here = frame(node.ply);
    const bool checks = history_->position().in_check();
    const bool is_quiet = before.captured_worth(option.move) == 0;
    if (!is_quiet && (option.score > kKiller || node.ply == 0)) return 0;
    const int late = kLateness[std::min<size_t>(node.depth, 63)] * kLateness[std::min<size_t>(number, 63)] / 2500 + 70;
    const int merit = std::min(option.score, kKiller / 4) * 100 / MoveHistory<G>::kMost;
    const int reduction = (late - merit) / 100 + !here.improving - node.is_principal() - checks - (node.ply == 0);
    if (node.ply > 0 && !is_loss(best)) {
      const int left = std::max(node.depth - 1 - late / 100, 0);
      const bool is_futile = is_quiet && !checks && here.estimate != kNoScore && left < 6 &&
                             here.estimate + hundredths(90 + 90 * left) <= std::max(node.alpha, best);
      if (is_futile) return Base::kSkip;
      const int affordable = is_quiet && !checks ? 30 * left * left : 130 * node.depth;
      if (node.depth < 7 && before.static_exchange(option.move) < -affordable) return Base::kSkip;
    }
    return std::clamp(reduction, 0, std::max(node.depth - 2, 0));
  }

  void learn(const Node& node, std::span<const ScoredMove<G>> tried) {
    const G& position = history_->position();
    if (position.captured_worth(tried.back().move) > 0) return;
    history_.add_killer(node.ply, tried.back().move);
    const int amount = std::min(150 * node.depth - 50, 1400);
    for (const ScoredMove<G>& option : tried) {
      if (position.captured_worth(option.move) > 0) continue;
      history_.reward(frame(node.ply).arrived_by, position.move_class(option.move),
                      &option == &tried.back() ? amount : -amount);
    }
  }

  // 330 times the natural logarithm, rounded so that every processor agrees.
  static inline const auto kLateness = [] {
    std::array<int, 64> logarithms{};
    for (size_t i = 1; i < logarithms.size(); ++i) logarithms[i] = static_cast<int>(std::lround(330 * std::log(i)));
    return logarithms;
  }();

  const bool selective_ = this->settings_.width > 0;
  MoveHistory<G> history_;
  std::array<Frame, kMaxDepth + 4> frames_;
};

}  // namespace starhop
