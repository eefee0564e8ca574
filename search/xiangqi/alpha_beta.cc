// Xiangqi's search: principal variation search as chess engines have it. A width of 0 turns off every kind of pruning
// and reduction but alpha-beta's own.
#include "search/best_lines.h"
#include "search/network/network_evaluator.h"
#include "search/searches/root_moves.h"
#include "search/searches/search_player.h"
#include "search/xiangqi/move_picker.h"
#include "search/xiangqi/traits.h"

namespace starhop::xiangqi {
namespace {

using Table = TranspositionTable<Position>;

// From hundredths of a soldier.
constexpr Score centipawns(int amount) { return amount * kScoreUnit / 100; }

// 330 times the natural logarithm, rounded so that every processor agrees.
const auto kScaledLog = [] {
  std::array<int, 64> logarithms{};
  for (size_t i = 1; i < logarithms.size(); ++i) logarithms[i] = static_cast<int>(std::lround(330 * std::log(i)));
  return logarithms;
}();

// In hundredths of a ply. It grows with the logarithms of the depth and of the move's number.
int base_reduction(int depth, size_t move_number) {
  return kScaledLog[std::min(depth, 63)] * kScaledLog[std::min<size_t>(move_number, 63)] / 2500 + 70;
}

struct Node {
  int depth;
  int ply;
  Score alpha;
  Score beta;

  bool is_root() const { return ply == 0; }
  bool is_pv() const { return beta > alpha + 1; }
};

// What is known of each node on the line being searched.
struct StackEntry {
  Score static_eval = kNoScore;  // none in check
  bool improving = false;        // on this side's static evaluation a move ago
  int previous_class = MoveHistory::kNullMove;
};

// A move that has just been made.
struct MoveInfo {
  ScoredMove<Position> picked;
  size_t number;
  bool is_capture;
  bool gives_check;
};

template <Evaluator<Position> E>
class AlphaBeta final : public SearchPlayer<Position, E> {
 public:
  AlphaBeta(E evaluator, const SearchSettings& settings, std::shared_ptr<Table> table)
      : SearchPlayer<Position, E>(std::move(evaluator), settings),
        prunes_(settings.width > 0),
        table_(std::move(table)) {}

  void new_game() override {
    table_->new_game();
    move_history_.clear();
  }

 private:
  using SearchPlayer<Position, E>::root_;

  // Iterative deepening. One-ply scores are blind to recaptures, so they only order the first iteration.
  void search_root(PositionHistory<Position>& history, Budget& budget, Rng& /*rng*/) override {
    history_ = &history;
    budget_ = &budget;
    root_.keep_best(0);
    root_moves_.reset(root_, 1);
    for (int depth = 1; depth <= budget.deepest() && !budget.spent(); ++depth) {
      if (root_moves_.is_forced_at(depth) || is_shortest_mate(depth)) break;
      const auto search_root_move = [&](Move move, size_t number, Score alpha) {
        return number == 0 ? aspiration_search(move, depth)
                           : search_move({depth, 0, alpha, kInfinity}, {0, move}, number, -kInfinity);
      };
      if (!root_moves_.search_all(budget, RootMoves<Position>::WhenLost::kDelay, search_root_move)) break;
      root_.depth = depth;
      if (!this->on_progress) continue;
      report();
      this->on_progress(root_);
    }
    report();
  }

  // Reductions may hide a short mate behind a long one, and following long ones need never end.
  bool is_shortest_mate(int depth) const {
    const Score score = root_moves_.best_score();
    const int plies_to_mate = kWinScore - std::abs(score);
    return !is_estimate(score) && depth > 2 * plies_to_mate + 4;
  }

  void report() {
    // Every mate is forced, since no move is pruned while all those tried so far are mated.
    root_moves_.write_to(root_, [](Score /*mate*/) { return true; });
    if (root_.score() == kNoScore) this->anchor_scores(history_->position());
    root_.nodes = budget_->nodes();
    write_pvs_from_table(root_, budget_->limits().lines, *history_, [&](const Position& position) {
      return table_->probe(position.hash()).transform(&Table::Entry::move);
    });
  }

  // Aspiration windows: a narrow window round the last score is tried first, and widened until the score falls in it.
  Score aspiration_search(Move move, int depth) {
    constexpr int kLeastDepth = 5;
    const auto search_within = [&](Score alpha, Score beta) {
      return search_move({depth, 0, alpha, beta}, {0, move}, 0, -kInfinity);
    };
    Score guess = root_moves_.best_score();
    for (Score delta = kScoreUnit / 4; depth >= kLeastDepth && delta < 8 * kScoreUnit; delta *= 3) {
      const Score score = search_within(guess - delta, guess + delta);
      if (std::abs(score - guess) < delta || budget_->spent()) return score;
      if (!is_estimate(score)) break;
      guess = score;
    }
    return search_within(-kInfinity, kInfinity);
  }

  // Fail-soft negamax. The answer is meaningless once the budget is spent.
  Score search(int depth, int ply, Score alpha, Score beta) {
    if (budget_->spent()) return 0;
    if (depth <= 0 || ply >= kMaxDepth) return quiescence(ply, alpha, beta);
    const Position& position = history_->position();
    Node node{depth, ply, alpha, beta};

    // Transposition table cutoff. A PV node is searched afresh, since the table cannot know of the repetitions on the
    // way to it.
    const std::optional<Table::Entry> entry = table_->probe(position.hash());
    if (entry && !node.is_pv())
      if (const auto score = entry->cutoff(depth, ply, alpha, beta); score && !is_mate_too_late(*score, ply))
        return *score;

    budget_->count(1);
    StackEntry& here = stack(ply);
    here.static_eval = position.in_check() ? kNoScore : evaluate();
    here.improving = here.static_eval > stack(ply - 2).static_eval;

    if (prunes_ && !node.is_pv() && here.static_eval != kNoScore && is_estimate(beta)) {
      if (const auto score = reverse_futility_pruning(node)) return *score;
      if (const auto score = razoring(node)) return *score;
      if (const auto score = null_move_pruning(node)) return *score;
    }

    // Internal iterative reduction: a node that has not been seen before is seldom important, and is badly ordered.
    if (prunes_ && depth >= 4 && !entry) --node.depth;

    const std::optional<Move> table_move = entry ? std::optional(entry->move()) : std::nullopt;
    MovePicker picker(position, table_move, move_history_, here.previous_class, ply);
    if (!picker.has_next()) return ply - kWinScore;

    ScoredMove<Position> best{-kInfinity, {}, static_cast<int16_t>(position.to_move())};
    for (size_t number = 0; picker.has_next() && best.score < beta; ++number) {
      // Late move pruning.
      if (prunes_ && !is_loss(best.score) && number >= late_move_limit(node)) break;
      const ScoredMove<Position> picked = picker.next();
      const Score score = search_move(node, picked, number, best.score);
      if (budget_->spent()) return 0;
      if (score > best.score) best = {score, picked.move, best.seat};
    }
    if (best.score >= beta) update_histories(node, picker.picked());

    // A node that fails low has no best move, so the table keeps the one it had.
    if (best.score <= alpha && table_move) best.move = *table_move;
    table_->store(position.hash(), {best, node.depth, ply, alpha, beta});
    return best.score;
  }

  // Returns -kInfinity for a move that is pruned.
  Score search_move(const Node& node, ScoredMove<Position> picked, size_t number, Score best) {
    const Position& before = history_->position();
    stack(node.ply + 1).previous_class = before.move_class(picked.move);
    history_->play(picked.move);
    table_->prefetch(history_->position().hash());

    const Score alpha = std::max(node.alpha, best);
    Score score = -kInfinity;
    if (const auto ruling = score_by_ruling(node.ply + 1)) {
      score = *ruling;
    } else if (!prunes_ || number == 0) {
      score = principal_variation_search(node, number, 0, alpha);
    } else {
      const MoveInfo move{picked, number, before.captured_worth(picked.move) > 0, history_->position().in_check()};
      const bool is_good_capture = move.is_capture && (picked.score > MovePicker::kKiller || node.is_root());
      if (is_good_capture || node.is_root() || is_loss(best) || !is_pruned(node, before, move, alpha))
        score = principal_variation_search(node, number, is_good_capture ? 0 : late_move_reduction(node, move), alpha);
    }
    history_->undo();
    return score;
  }

  // After the first move, a null window tests whether a move beats alpha at all, and at reduced depth before that.
  Score principal_variation_search(const Node& node, size_t number, int reduction, Score alpha) {
    const auto search_child = [&](int depth, Score beta) { return -search(depth, node.ply + 1, -beta, -alpha); };
    const int depth = node.depth - 1;
    if (reduction > 0)
      if (const Score score = search_child(depth - reduction, alpha + 1); score <= alpha) return score;
    if (number > 0 && depth > 0 && node.beta > alpha + 1)
      if (const Score score = search_child(depth, alpha + 1); score <= alpha || score >= node.beta) return score;
    return search_child(depth, node.beta);
  }

  // Plays out the captures, so that no position is judged in the middle of an exchange.
  Score quiescence(int ply, Score alpha, Score beta) {
    const Position& position = history_->position();
    budget_->count(1);
    if (ply >= 2 * kMaxDepth) return evaluate();

    // Stand pat: out of check, the side to move need not capture.
    const bool in_check = position.in_check();
    const Score stand_pat = in_check ? ply - kWinScore : evaluate();
    if (stand_pat >= beta) return stand_pat;

    Score best = stand_pat;
    for (MovePicker picker(position, in_check); picker.has_next() && best < beta;) {
      const Move move = picker.next().move;
      if (prunes_ && !is_loss(best)) {
        const int victim = position.captured_worth(move);
        // One quiet evasion is enough to show that it is not mate.
        if (victim == 0) break;
        // Delta pruning: not even twice the victim would reach alpha, and the later victims are smaller.
        if (!in_check && stand_pat + centipawns(2 * victim + 120) <= alpha) break;
        // SEE pruning.
        if (position.static_exchange(move) < 0) continue;
      }
      history_->play(move);
      const auto ruling = in_check ? score_by_ruling(ply + 1) : std::nullopt;
      best = std::max(best, ruling ? *ruling : -quiescence(ply + 1, -beta, -std::max(alpha, best)));
      history_->undo();
    }
    return best;
  }

  // So far above beta that a shallow search is unlikely to bring it back.
  std::optional<Score> reverse_futility_pruning(const Node& node) {
    const StackEntry& here = stack(node.ply);
    int margin = 75 * node.depth + 15;
    margin -= 75 * here.improving;  // a rising evaluation is more to be trusted
    if (node.depth > 7 || here.static_eval - centipawns(margin) < node.beta) return std::nullopt;
    return (here.static_eval + node.beta) / 2;
  }

  // So far below alpha that only a capture could help.
  std::optional<Score> razoring(const Node& node) {
    if (node.depth > 2 || stack(node.ply).static_eval + centipawns(250 * node.depth) >= node.alpha) return std::nullopt;
    const Score score = quiescence(node.ply, node.alpha, node.beta);
    return score <= node.alpha ? std::optional(score) : std::nullopt;
  }

  // If passing still beats beta, a real move almost surely would.
  std::optional<Score> null_move_pruning(const Node& node) {
    const StackEntry& here = stack(node.ply);
    if (node.depth < 2 || here.static_eval < node.beta || here.previous_class == MoveHistory::kNullMove)
      return std::nullopt;
    if (!history_->position().has_spare_moves()) return std::nullopt;  // it may be in zugzwang

    int reduction = 4;
    reduction += node.depth / 4;
    reduction += std::min((here.static_eval - node.beta) / centipawns(200), 3);  // a large lead needs less proof

    stack(node.ply + 1).previous_class = MoveHistory::kNullMove;
    history_->pass();
    const Score score = -search(node.depth - reduction, node.ply + 1, -node.beta, -node.alpha);
    history_->undo();
    if (score < node.beta) return std::nullopt;
    return is_win(score) ? node.beta : score;  // a mate after a pass is no proof
  }

  size_t late_move_limit(const Node& node) {
    int limit = 6 + 2 * node.depth * node.depth;
    if (!stack(node.ply).improving) limit /= 2;  // our position has been getting worse
    return limit + 2;
  }

  bool is_pruned(const Node& node, const Position& before, const MoveInfo& move, Score alpha) {
    const Score static_eval = stack(node.ply).static_eval;
    const bool is_quiet = !move.is_capture && !move.gives_check;
    const int reduced_depth = std::max(node.depth - 1 - base_reduction(node.depth, move.number) / 100, 0);

    // Futility pruning: a quiet move will not make up this much.
    const Score futility_margin = centipawns(90 + 90 * reduced_depth);
    if (is_quiet && reduced_depth < 6 && static_eval != kNoScore && static_eval + futility_margin <= alpha) return true;

    // SEE pruning: it loses more material than so shallow a search could justify.
    const int affordable_loss = is_quiet ? 30 * reduced_depth * reduced_depth : 130 * node.depth;
    return node.depth < 7 && before.static_exchange(move.picked.move) < -affordable_loss;
  }

  // Moves that are tried late rarely beat alpha.
  int late_move_reduction(const Node& node, const MoveInfo& move) {
    const int history_score = std::min(move.picked.score, MoveHistory::kLimit);
    int hundredths = base_reduction(node.depth, move.number);
    hundredths -= history_score * 100 / MoveHistory::kLimit;  // it has caused cutoffs elsewhere

    int reduction = hundredths / 100;
    reduction += !stack(node.ply).improving;  // our position has been getting worse
    reduction -= node.is_pv();                // errors on the principal variation cost most
    reduction -= node.is_root();              // and those at the root most of all
    reduction -= move.gives_check;            // the reply is forced, so little is saved
    return std::clamp(reduction, 0, std::max(node.depth - 2, 0));
  }

  // The last of the moves caused a cutoff. If it is quiet it gets a bonus, and the quiet ones before it a penalty.
  void update_histories(const Node& node, std::span<const ScoredMove<Position>> tried) {
    const Position& position = history_->position();
    if (position.captured_worth(tried.back().move) > 0) return;
    move_history_.add_killer(node.ply, tried.back().move);
    const int bonus = std::min(150 * node.depth - 50, 1400);
    for (const ScoredMove<Position>& picked : tried) {
      if (position.captured_worth(picked.move) > 0) continue;
      move_history_.update(stack(node.ply).previous_class, position.move_class(picked.move),
                           &picked == &tried.back() ? bonus : -bonus);
    }
  }

  // To the side that has just moved, if a repetition or the lack of captures ends the line `ply` plies from the root.
  // A ruling depends on the way to a position, which the table forgets, so it scores below any mate.
  std::optional<Score> score_by_ruling(int ply) const {
    constexpr Score kPredictedRuling = kLargestEstimate - 4 * kMaxDepth;
    const auto positions = history_->positions();
    const Result first_repeat = Position::judge_history(positions, 1);
    if (!first_repeat.over()) return std::nullopt;
    const auto score = [&](Result result, Score win) {
      return result.winner == kNoSeat ? 0 : result.winner == positions.back().last_mover() ? win - ply : ply - win;
    };
    if (const Result ruling = Position::judge_history(positions, 2); ruling.over())
      return score(ruling, kLargestEstimate);
    // A cycle within the search can be forced again, since every way out of it is searched too. One that began before
    // the root cannot.
    if (std::cmp_greater(Position::cycle_length(positions, 1), ply)) return std::nullopt;
    return score(first_repeat, kPredictedRuling);
  }

  // The plies without a capture may run out before a stored mate comes.
  bool is_mate_too_late(Score stored, int ply) const {
    const int plies_to_mate = kWinScore - std::abs(stored) - ply;
    return !is_estimate(stored) && plies_to_mate > history_->position().plies_until_draw();
  }

  Score evaluate() { return this->evaluator_.values(history_->position())[history_->position().to_move()]; }
  StackEntry& stack(int ply) { return stack_[ply + 2]; }

  const bool prunes_;
  std::shared_ptr<Table> table_;
  MoveHistory move_history_;
  RootMoves<Position> root_moves_;
  std::array<StackEntry, kMaxDepth + 4> stack_;
  PositionHistory<Position>* history_ = nullptr;
  Budget* budget_ = nullptr;
};

}  // namespace
}  // namespace starhop::xiangqi

namespace starhop {

template <Evaluator<Xiangqi> E>
std::unique_ptr<Player<Xiangqi>> GameTraits<Xiangqi>::make_alpha_beta(
    const E& evaluator, const SearchSettings& settings, std::shared_ptr<TranspositionTable<Xiangqi>> table) {
  return std::make_unique<xiangqi::AlphaBeta<E>>(evaluator, settings, std::move(table));
}

template std::unique_ptr<Player<Xiangqi>> GameTraits<Xiangqi>::make_alpha_beta(
    const xiangqi::HandEvaluator&, const SearchSettings&, std::shared_ptr<TranspositionTable<Xiangqi>>);
template std::unique_ptr<Player<Xiangqi>> GameTraits<Xiangqi>::make_alpha_beta(
    const NetworkEvaluator<Xiangqi>&, const SearchSettings&, std::shared_ptr<TranspositionTable<Xiangqi>>);

}  // namespace starhop
