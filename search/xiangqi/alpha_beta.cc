// The root of Xiangqi's search: iterative deepening, aspiration windows, and when to stop.
#include "search/best_lines.h"
#include "search/network/network_evaluator.h"
#include "search/searches/root_moves.h"
#include "search/searches/search_player.h"
#include "search/xiangqi/difficulty.h"
#include "search/xiangqi/traits.h"
#include "search/xiangqi/tree_search.h"

namespace starhop::xiangqi {
namespace {

template <Evaluator<Position> E>
class AlphaBeta final : public SearchPlayer<Position, E> {
 public:
  AlphaBeta(E evaluator, const SearchSettings& settings, std::shared_ptr<Table> table)
      : SearchPlayer<Position, E>(std::move(evaluator), settings),
        tuning_(Tuning::with(settings.tuning)),
        table_(std::move(table)),
        tree_(this->evaluator_, *table_, tuning_, settings.width > 0) {}

  void new_game() override {
    table_->new_game();
    tree_.new_game();
  }

 private:
  using SearchPlayer<Position, E>::root_;

  void search_root(PositionHistory<Position>& history, Budget& budget, Rng& /*rng*/) override {
    budget.manage_time();
    tree_.begin(history, budget);
    order_root_moves(history.position(), budget.limits());

    Difficulty difficulty;
    for (int depth = 1; depth <= budget.deepest() && !budget.spent(); ++depth) {
      if (root_moves_.is_forced_at(depth) || (is_shortest_mate(depth) && budget.limits().lines == 1)) break;
      const auto first_share = search_to(depth, budget);
      if (!first_share) break;
      root_.depth = depth;
      if (this->on_progress) this->on_progress(report(history, budget));
      if (budget.is_time_up(
              difficulty.after_iteration(root_moves_.best_move(), root_moves_.best_score(), *first_share)))
        break;
    }
    report(history, budget);
  }

  // One-ply scores are blind to recaptures, so they only order the first iteration. The last search may know better.
  void order_root_moves(const Position& position, const Limits& limits) {
    if (const auto entry = table_->probe(position.hash(), 0); entry && limits.lines == 1) {
      const auto known = std::ranges::find(root_.moves, entry->move);
      if (known != root_.moves.end()) root_.best = known - root_.moves.begin();
    }
    root_.keep_best(0);
    root_moves_.reset(root_, 1);
  }

  // One iteration. If it is completed, this gives the fraction of its nodes that went to the first move.
  std::optional<double> search_to(int depth, Budget& budget) {
    const int64_t start = budget.nodes();
    int64_t first_nodes = 0;
    const auto search = [&](Move move, size_t number, Score alpha) {
      if (number > 0) return tree_.search_root_move(move, number, depth, alpha, kInfinity);
      const Score score = aspiration_search(move, depth, budget);
      first_nodes = budget.nodes() - start;
      return score;
    };
    if (!root_moves_.search_all(budget, RootMoves<Position>::WhenLost::kDelay, search)) return std::nullopt;
    return static_cast<double>(first_nodes) / static_cast<double>(budget.nodes() - start + 1);
  }

  // A narrow window round the last score is tried first, and widened until the score falls in it.
  Score aspiration_search(Move move, int depth, Budget& budget) {
    constexpr int kLeastDepth = 5;
    Score guess = root_moves_.best_score();
    for (Score delta = centipawns(tuning_.aspiration_window); depth >= kLeastDepth && delta < 8 * kScoreUnit;
         delta *= 3) {
      const Score score = tree_.search_root_move(move, 0, depth, guess - delta, guess + delta);
      if (std::abs(score - guess) < delta || budget.spent()) return score;
      if (!is_estimate(score)) break;
      guess = score;
    }
    return tree_.search_root_move(move, 0, depth, -kInfinity, kInfinity);
  }

  // Reductions may hide a short mate behind a long one, and following long ones need never end.
  bool is_shortest_mate(int depth) const {
    const Score score = root_moves_.best_score();
    const int plies_to_mate = kWinScore - std::abs(score);
    return !is_estimate(score) && depth > 2 * plies_to_mate + 4;
  }

  const SearchResult<Position>& report(PositionHistory<Position>& history, const Budget& budget) {
    root_moves_.write_to(root_, [](Score /*mate*/) { return true; });
    if (root_.score() == kNoScore) this->anchor_scores(history.position());
    root_.nodes = budget.nodes();
    root_.selective_depth = std::max(tree_.selective_depth(), root_.depth);
    // Only an engine asks, and it would cost a short search too much.
    if (budget.limits().stop != nullptr) root_.table_use = table_->use_by(Table::generation_of(history.position()));
    write_pvs_from_table(root_, budget.limits().lines, history, [&](const Position& position) {
      return table_->probe(position.hash(), 0).transform([](Table::Entry entry) { return entry.move; });
    });
    return root_;
  }

  const Tuning tuning_;
  std::shared_ptr<Table> table_;
  TreeSearch<E> tree_;
  RootMoves<Position> root_moves_;
};

}  // namespace
}  // namespace starhop::xiangqi

namespace starhop {

template <Evaluator<Xiangqi> E>
Workers<Xiangqi> GameTraits<Xiangqi>::make_alpha_beta(const E& evaluator, const SearchSettings& settings) {
  const auto table = std::make_shared<xiangqi::Table>(settings.hash);
  Workers<Xiangqi> workers(settings.threads);
  for (auto& worker : workers) worker = std::make_unique<xiangqi::AlphaBeta<E>>(evaluator, settings, table);
  return workers;
}

template Workers<Xiangqi> GameTraits<Xiangqi>::make_alpha_beta(const xiangqi::HandEvaluator&, const SearchSettings&);
template Workers<Xiangqi> GameTraits<Xiangqi>::make_alpha_beta(const NetworkEvaluator<Xiangqi>&, const SearchSettings&);

void GameTraits<Xiangqi>::check_tuning(const Settings& changes) { xiangqi::Tuning::with(changes); }

}  // namespace starhop
