#pragma once

#include "core/position_history.h"
#include "search/evaluator.h"
#include "search/xiangqi/correction_history.h"
#include "search/xiangqi/move_picker.h"
#include "search/xiangqi/rulings.h"
#include "search/xiangqi/transposition_table.h"
#include "search/xiangqi/tuning.h"

namespace starhop::xiangqi {

// From hundredths of a soldier.
constexpr Score centipawns(int amount) { return amount * kScoreUnit / 100; }

// Principal variation search below the root, on one thread. Its answers are meaningless once the budget is spent.
//
// Every mate that it finds is forced, since no move is pruned while all those tried so far are mated.
template <Evaluator<Position> E>
class TreeSearch {
 public:
  // Unless it is selective, it prunes by alpha-beta alone. The evaluator and the table must outlive it.
  TreeSearch(E& evaluator, Table& table, const Tuning& tuning, bool is_selective)
      : evaluator_(evaluator), table_(table), tuning_(tuning), is_selective_(is_selective) {}

  void new_game() {
    history_.clear();
    corrections_.clear();
  }

  void begin(PositionHistory<Position>& line, Budget& budget) {
    line_ = &line;
    budget_ = &budget;
    generation_ = Table::generation_of(line.position());
    selective_depth_ = 0;
    evaluate_node(0, std::nullopt);
  }

  // The score of the move that the root tries in this place.
  Score search_root_move(Move move, size_t number, int depth, Score alpha, Score beta) {
    root_depth_ = depth;
    const Node root{.depth = depth, .ply = 0, .alpha = alpha, .beta = beta};
    return search_move(root, describe(root, move, number, position().is_capture(move)), alpha, 0);
  }

  int selective_depth() const { return selective_depth_; }

 private:
  struct Node {
    int depth;
    int ply;
    Score alpha;
    Score beta;
    bool is_cut = false;      // it is expected to fail high
    Move excluded = kNoMove;  // while testing whether that move is singular
    bool has_table_capture = false;

    bool is_pv() const { return beta > alpha + 1; }
    bool is_whole() const { return excluded == kNoMove; }
  };

  // What is known of each node on the line being searched.
  struct StackEntry {
    Score raw_evaluation = kNoScore;  // none in check
    Score evaluation = kNoScore;      // corrected
    bool improving = false;           // on this side's evaluation a move ago
    int previous_class = History::kNullMove;

    bool in_check() const { return evaluation == kNoScore; }
  };

  struct MoveInfo {
    Move move;
    size_t number;
    bool is_capture;
    bool is_good_capture;
    int history;
    int base_reduction;  // in hundredths of a ply
  };

  using Probe = std::optional<Table::Entry>;

  const Position& position() const { return line_->position(); }
  StackEntry& stack(int ply) { return stack_[ply + 2]; }
  History::Quiet quiet_history(int ply) {
    return history_.quiet(stack(ply).previous_class, stack(ply - 1).previous_class);
  }

  // Fail-soft negamax.
  Score search(Node node) {
    if (budget_->spent()) return 0;
    if (node.depth <= 0 || node.ply >= kMaxDepth) return quiescence(node.ply, node.alpha, node.beta);

    // Transposition table cutoff. A PV node is searched afresh, since the table cannot know of the repetitions on the
    // way to it.
    const Probe entry = node.is_whole() ? table_.probe(position().hash(), node.ply) : std::nullopt;
    if (entry && !node.is_pv() && entry->depth >= node.depth && cuts_off(*entry, node.ply, node.beta))
      return entry->score;

    budget_->count(1);
    if (node.is_whole()) evaluate_node(node.ply, entry);
    if (is_selective_ && node.is_whole() && !node.is_pv() && !stack(node.ply).in_check() && is_estimate(node.beta)) {
      const Score estimate = refined(stack(node.ply).evaluation, entry);
      if (const auto score = reverse_futility_pruning(node, estimate)) return *score;
      if (const auto score = razoring(node, estimate)) return *score;
      if (const auto score = null_move_pruning(node, estimate)) return *score;
    }

    // Internal iterative reduction: a node with no known move is seldom important, and is badly ordered.
    const Move table_move = entry ? entry->move : kNoMove;
    if (is_selective_ && node.depth >= 4 && table_move == kNoMove && node.is_whole()) --node.depth;
    node.has_table_capture = position().is_capture(table_move);
    return search_moves(node, entry);
  }

  Score search_moves(const Node& node, const Probe& entry) {
    MovePicker picker(position(), entry ? entry->move : kNoMove, history_, quiet_history(node.ply), node.ply);
    Position::MoveList tried;
    Score best = -kInfinity;
    Move best_move = kNoMove;
    size_t number = 0;
    for (Move move; best < node.beta && (move = picker.next()) != kNoMove;) {
      if (move == node.excluded) continue;
      const Score alpha = std::max(node.alpha, best);
      const bool is_good_capture = position().is_capture(move) && picker.stage() != MovePicker::Stage::kBadCaptures;
      const MoveInfo info = describe(node, move, number++, is_good_capture);
      if (is_selective_ && !is_loss(best)) {
        if (number >= late_move_limit(node)) picker.skip_quiets();  // late move pruning
        if (!is_good_capture && is_pruned(node, info, alpha)) continue;
      }

      int extension = 0;
      if (picker.stage() == MovePicker::Stage::kTableMove && may_be_singular(node, *entry)) {
        const auto [threshold, others] = search_other_moves(node, *entry);
        // Multi-cut: another move beats beta too.
        if (others >= threshold && threshold >= node.beta) return threshold;
        extension = singular_extension(node, *entry, threshold - others);
      }

      const Score score = search_move(node, info, alpha, extension);
      if (budget_->spent()) return 0;
      tried.push_back(move);
      if (score > alpha) best_move = move;
      best = std::max(best, score);
    }
    if (number == 0) return node.is_whole() ? node.ply - kWinScore : node.alpha;

    if (best >= node.beta) update_histories(node, tried);
    if (node.is_whole()) {
      update_corrections(node, best, best_move);
      store(node, best, best_move);
    }
    return best;
  }

  Score search_move(const Node& node, const MoveInfo& info, Score alpha, int extension) {
    play(node.ply, info.move);
    std::optional<Score> score = score_by_ruling(line_->positions(), node.ply + 1);
    if (!score) {
      const bool gives_check = is_selective_ && position().in_check();
      // Check extension, on the principal variation alone, since checks are everywhere in this game.
      if (gives_check && node.is_pv() && tuning_.check_extension && may_extend(node))
        extension = std::max(extension, 1);
      const bool is_late = is_selective_ && info.number > 0 && !info.is_good_capture;
      const int reduction = is_late ? late_move_reduction(node, info, gives_check) : 0;
      score = principal_variation_search(node, info.number, node.depth - 1 + extension, reduction, alpha);
    }
    line_->undo();
    return *score;
  }

  // After the first move, a null window tests whether a move beats alpha at all, and at reduced depth before that.
  Score principal_variation_search(const Node& node, size_t number, int depth, int reduction, Score alpha) {
    const auto search_child = [&](int child_depth, Score beta, bool is_cut) {
      return -search({.depth = child_depth, .ply = node.ply + 1, .alpha = -beta, .beta = -alpha, .is_cut = is_cut});
    };
    if (reduction > 0)
      if (const Score score = search_child(depth - reduction, alpha + 1, true); score <= alpha) return score;
    if (node.beta == alpha + 1) return search_child(depth, node.beta, !node.is_cut);
    if (number > 0 && depth > 0)
      if (const Score score = search_child(depth, alpha + 1, true); score <= alpha || score >= node.beta) return score;
    return search_child(depth, node.beta, false);
  }

  // Plays out the captures, so that no position is judged in the middle of an exchange.
  Score quiescence(int ply, Score alpha, Score beta) {
    budget_->count(1);
    selective_depth_ = std::max(selective_depth_, ply);
    if (ply >= 2 * kMaxDepth) return evaluate();

    const Node node{.depth = 0, .ply = ply, .alpha = alpha, .beta = beta};
    const bool uses_table = is_selective_ && tuning_.quiescence_table;
    const Probe entry = uses_table ? table_.probe(position().hash(), ply) : std::nullopt;
    if (entry && !node.is_pv() && cuts_off(*entry, ply, beta)) return entry->score;

    // Stand pat: out of check, the side to move need not capture.
    evaluate_node(ply, entry);
    const bool in_check = stack(ply).in_check();
    const Score stand_pat = in_check ? ply - kWinScore : refined(stack(ply).evaluation, entry);
    Score best = stand_pat;
    Move best_move = kNoMove;

    MovePicker picker(position(), entry ? entry->move : kNoMove, history_);
    if (!in_check) picker.skip_quiets();
    for (Move move; best < beta && (move = picker.next()) != kNoMove;) {
      if (is_selective_ && !is_loss(best)) {
        // SEE pruning. One evasion is enough to show that a check is not mate.
        if (picker.stage() > MovePicker::Stage::kGoodCaptures) break;
        // Delta pruning: not even twice the victim would reach alpha.
        const Score most = stand_pat + centipawns(2 * position().captured_worth(move) + tuning_.delta_margin);
        if (!in_check && most <= alpha) {
          best = std::max(best, most);
          continue;
        }
      }
      play(ply, move);
      const auto ruling = in_check ? score_by_ruling(line_->positions(), ply + 1) : std::nullopt;
      const Score score = ruling ? *ruling : -quiescence(ply + 1, -beta, -std::max(alpha, best));
      line_->undo();
      if (score > std::max(alpha, best)) best_move = move;
      best = std::max(best, score);
    }
    if (uses_table && (!entry || best_move != kNoMove || best < beta)) store(node, best, best_move);
    return best;
  }

  void play(int ply, Move move) {
    stack(ply + 1).previous_class = position().move_class(move);
    line_->play(move);
    table_.prefetch(position().hash());
  }

  MoveInfo describe(const Node& node, Move move, size_t number, bool is_good_capture) {
    // 256 times the natural logarithm, rounded so that every processor agrees.
    static const auto kLog = [] {
      std::array<int, Position::MoveList::kCapacity> logarithms{};
      for (size_t i = 1; i < logarithms.size(); ++i) logarithms[i] = static_cast<int>(std::lround(256 * std::log(i)));
      return logarithms;
    }();
    const bool is_capture = position().is_capture(move);
    const int history =
        is_capture ? history_.capture(position(), move) : quiet_history(node.ply).score(position().move_class(move));
    const int growth = kLog[std::min(node.depth, kMaxDepth)] * kLog[number] * tuning_.reduction_scale / (256 * 256);
    return {move, number, is_capture, is_good_capture, history, tuning_.reduction_base + growth};
  }

  // The table and the evaluation.

  bool cuts_off(const Table::Entry& entry, int ply, Score beta) const {
    return entry.settles(beta) && !is_mate_too_late(position(), entry.score, ply);
  }

  void store(const Node& node, Score best, Move best_move) {
    const Table::Bound bound = best >= node.beta ? Table::kLower : best > node.alpha ? Table::kExact : Table::kUpper;
    table_.store(position().hash(), node.ply,
                 {best_move, static_cast<int16_t>(best), static_cast<int16_t>(stack(node.ply).raw_evaluation),
                  static_cast<uint8_t>(node.depth), bound, generation_});
  }

  Score evaluate() { return evaluator_.values(position())[position().to_move()]; }

  void evaluate_node(int ply, const Probe& entry) {
    StackEntry& here = stack(ply);
    if (entry ? entry->evaluation == kNoScore : position().in_check()) {
      here.raw_evaluation = here.evaluation = kNoScore;
    } else {
      here.raw_evaluation = entry ? entry->evaluation : evaluate();
      here.evaluation = is_selective_ ? corrected(here.raw_evaluation) : here.raw_evaluation;
    }
    here.improving = here.evaluation > stack(ply - 2).evaluation;
  }

  Score corrected(Score evaluation) const {
    // A lead that brings no capture is less and less likely to win.
    const int idle_plies = Position::kLongestWithoutCapture - std::max(position().plies_until_draw(), 0);
    evaluation -= evaluation * idle_plies * tuning_.draw_fade / (256 * Position::kLongestWithoutCapture);
    evaluation += corrections_.correction(position(), tuning_.correction_weight);
    return std::clamp(evaluation, -kLargestEvaluation, kLargestEvaluation);
  }

  // Even a shallow search knows better than the evaluation.
  static Score refined(Score evaluation, const Probe& entry) {
    return entry && is_evaluation(entry->score) && entry->settles(evaluation) ? entry->score : evaluation;
  }

  // Pruning.

  // So far above beta that a shallow search is unlikely to bring it back.
  std::optional<Score> reverse_futility_pruning(const Node& node, Score estimate) {
    int margin = tuning_.reverse_futility_margin * node.depth + 15;
    margin -= tuning_.reverse_futility_margin * stack(node.ply).improving;  // a rising evaluation is more to be trusted
    if (node.depth > 8 || estimate - centipawns(margin) < node.beta || !is_evaluation(node.beta)) return std::nullopt;
    return (estimate + node.beta) / 2;
  }

  // So far below alpha that only a capture could help.
  std::optional<Score> razoring(const Node& node, Score estimate) {
    if (node.depth > 2 || estimate + centipawns(tuning_.razoring_margin * node.depth) >= node.alpha)
      return std::nullopt;
    const Score score = quiescence(node.ply, node.alpha, node.beta);
    return score <= node.alpha ? std::optional(score) : std::nullopt;
  }

  // If passing still beats beta, a real move almost surely would.
  std::optional<Score> null_move_pruning(const Node& node, Score estimate) {
    if (node.depth < 2 || estimate < node.beta || stack(node.ply).previous_class == History::kNullMove)
      return std::nullopt;
    if (!position().has_spare_moves()) return std::nullopt;  // it may be in zugzwang

    int reduction = (tuning_.null_move_reduction + 25 * node.depth) / 100;
    reduction += std::min((estimate - node.beta) / centipawns(200), 3);  // a large lead needs less proof

    stack(node.ply + 1).previous_class = History::kNullMove;
    line_->pass();
    const Score score =
        -search({.depth = node.depth - reduction, .ply = node.ply + 1, .alpha = -node.beta, .beta = -node.alpha});
    line_->undo();
    if (score < node.beta) return std::nullopt;
    return is_win(score) ? node.beta : score;  // a mate after a pass is no proof
  }

  size_t late_move_limit(const Node& node) {
    const int limit = tuning_.late_move_base + node.depth * node.depth;
    return stack(node.ply).improving ? 2 * limit - 2 : limit;
  }

  bool is_pruned(const Node& node, const MoveInfo& info, Score alpha) {
    const StackEntry& here = stack(node.ply);
    // SEE pruning: it loses more material than so shallow a search could justify.
    const auto loses_over = [&](int amount) {
      return node.depth < 8 && position().static_exchange(info.move) < -amount;
    };
    if (info.is_capture) return loses_over(tuning_.capture_see_margin * node.depth);

    const int reduced_depth = std::max(node.depth - 1 - info.base_reduction / 100, 0);
    // History pruning: it has failed too often elsewhere.
    const bool has_bad_history = reduced_depth < 4 && info.history < -tuning_.history_margin * node.depth;
    // Futility pruning: a quiet move will not make up this much.
    const Score most = here.evaluation + centipawns(tuning_.futility_base + tuning_.futility_margin * reduced_depth);
    const bool is_futile = reduced_depth < 6 && !here.in_check() && most <= alpha;
    if (!has_bad_history && !is_futile && !loses_over(tuning_.quiet_see_margin * reduced_depth * reduced_depth))
      return false;

    // A check is pruned only as a capture would be.
    Position after = position();
    after.play(info.move);
    return !after.in_check() || loses_over(tuning_.capture_see_margin * node.depth);
  }

  // Extensions and reductions.

  // Or one forcing line could go on for ever.
  bool may_extend(const Node& node) const { return node.ply + node.depth < 2 * root_depth_; }

  bool may_be_singular(const Node& node, const Table::Entry& entry) const {
    const bool is_trusted = entry.depth + 3 >= node.depth && (entry.bound & Table::kLower) != 0;
    return is_selective_ && node.depth >= tuning_.singular_depth && is_trusted && is_evaluation(entry.score) &&
           may_extend(node);
  }

  // A shallower search without the table's move. Returns the score that another move had to reach, and the best found.
  std::pair<Score, Score> search_other_moves(const Node& node, const Table::Entry& entry) {
    const Score threshold = entry.score - centipawns(tuning_.singular_margin * node.depth) / 10;
    return {threshold, search({.depth = (node.depth - 1) / 2,
                               .ply = node.ply,
                               .alpha = threshold - 1,
                               .beta = threshold,
                               .is_cut = node.is_cut,
                               .excluded = entry.move})};
  }

  // Singular extension: the one good move deserves a deeper look. `gap` is how far short the others fell.
  int singular_extension(const Node& node, const Table::Entry& entry, Score gap) const {
    if (gap > 0) return !node.is_pv() && gap > centipawns(tuning_.double_extension_margin) ? 2 : 1;
    return entry.score >= node.beta || node.is_cut ? -1 : 0;  // there are other ways to a cutoff
  }

  // Moves that are tried late rarely beat alpha.
  int late_move_reduction(const Node& node, const MoveInfo& info, bool gives_check) {
    int hundredths = info.base_reduction;
    hundredths += tuning_.reduction_not_improving * !stack(node.ply).improving;  // our position has been getting worse
    hundredths += tuning_.reduction_cut_node * node.is_cut;                      // the cutoff should have come by now
    hundredths += tuning_.reduction_table_capture * node.has_table_capture;      // a quiet move will hardly do better
    hundredths -= tuning_.reduction_pv * node.is_pv();     // errors on the principal variation cost most
    hundredths -= tuning_.reduction_pv * (node.ply == 0);  // and those at the root most of all
    hundredths -= tuning_.reduction_check * gives_check;   // the reply is forced, so little is saved
    hundredths -= tuning_.reduction_history * info.history / History::kLimit;  // it has caused cutoffs elsewhere
    return std::clamp(hundredths / 100, 0, std::max(node.depth - 2, 0));
  }

  // Learning from a node's result.

  // The last of the moves caused a cutoff. It gets a bonus, and those that should not have come before it a penalty.
  void update_histories(const Node& node, std::span<const Move> tried) {
    const Move best = tried.back();
    const bool is_quiet = !position().is_capture(best);
    if (is_quiet) history_.add_killer(node.ply, best);

    const int bonus = std::min(tuning_.history_bonus * node.depth - 50, tuning_.most_history_bonus);
    const int penalty = std::min(tuning_.history_penalty * node.depth - 50, tuning_.most_history_bonus);
    const History::Quiet quiet = quiet_history(node.ply);
    for (const Move move : tried) {
      const auto update = [&](int16_t& entry) { add_bonus(entry, move == best ? bonus : -penalty, History::kLimit); };
      if (position().is_capture(move)) {
        if (tuning_.capture_history) update(history_.capture(position(), move));
      } else if (is_quiet) {
        const int move_class = position().move_class(move);
        update(quiet.main[move_class]);
        if (tuning_.counter_history) update(quiet.counter[move_class]);
        if (tuning_.follow_up_history) update(quiet.follow_up[move_class]);
      }
    }
  }

  void update_corrections(const Node& node, Score best, Move best_move) {
    const StackEntry& here = stack(node.ply);
    // A capture is for the search to find, and a bound says something only on its own side of the evaluation.
    if (here.in_check() || position().is_capture(best_move) || !is_evaluation(best)) return;
    if (best > here.evaluation ? best <= node.alpha : best >= node.beta) return;
    corrections_.update(position(), best - here.evaluation, node.depth);
  }

  E& evaluator_;
  Table& table_;
  const Tuning tuning_;
  const bool is_selective_;
  History history_;
  CorrectionHistory corrections_;
  std::array<StackEntry, 2 * kMaxDepth + 4> stack_;

  // Of the search that is under way.
  PositionHistory<Position>* line_ = nullptr;
  Budget* budget_ = nullptr;
  uint8_t generation_ = 0;
  int root_depth_ = 0;
  int selective_depth_ = 0;
};

}  // namespace starhop::xiangqi
