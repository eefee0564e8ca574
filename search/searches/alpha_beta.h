#pragma once

#include "search/searches/deepening.h"
#include "search/searches/transposition_table.h"

namespace starhop {

// Principal variation search of the root seat against everyone else. Scores are from the side of whoever moves.
// `Style` derives from this and decides what is worth searching, by these members:
//   kHorizon, search_horizon   the depth at which this search hands over, and to what
//   prepare                    lists a node's options, or settles the node without trying any
//   has_enough, reduction      which options are tried, and how much less deep
//   learn                      hears of the option that refuted a node
//   play, terminal_score       make a move, and score it if it ends the game
//   can_trust                  whether a score from the table holds here
template <Game G, Evaluator<G> E, class Style>
class AlphaBeta : public DeepeningPlayer<G, E> {
 public:
  using Table = TranspositionTable<G>;

  void new_game() override { table_->new_game(); }

 protected:
  using DeepeningPlayer<G, E>::history_;
  using DeepeningPlayer<G, E>::budget_;
  using DeepeningPlayer<G, E>::seat_;
  using Options = StackList<ScoredMove<G>, (Duel<G> ? 1 : kMaxSeats - 1) * G::MoveList::kCapacity>;

  static constexpr int kSkip = INT32_MAX;  // as a reduction

  struct Node {
    int depth;
    int ply;
    Score alpha;
    Score beta;
    std::optional<typename Table::Entry> known;

    bool is_principal() const { return beta > alpha + 1; }
    bool was_best(int seat, G::Move move) const { return known && known->move == move && known->seat == seat; }
  };

  // 1 for the root seat and -1 for the others.
  int side(int seat) const { return seat == seat_ ? 1 : -1; }

  Score search(int depth, int ply, Score alpha, Score beta) {
    if (budget_->spent()) return 0;
    if (depth <= Style::kHorizon || ply >= kMaxDepth) return style().search_horizon(ply, alpha, beta);

    const uint64_t hash = key();
    Node node{depth, ply, alpha, beta, table_->find(hash)};
    // A duel's best line is searched afresh, since the table cannot know of the repetitions on the way to it.
    if (node.known && node.known->depth >= depth && !(Duel<G> && node.is_principal())) {
      const Score lower = Table::unpack(node.known->lower, ply);
      const Score upper = Table::unpack(node.known->upper, ply);
      if ((lower >= beta || lower == upper) && style().can_trust(lower, ply)) return lower;
      if (upper <= alpha && style().can_trust(upper, ply)) return upper;
    }

    Options options;
    if (const std::optional<Score> settled = style().prepare(node, options)) return *settled;
    ScoredMove<G> best{-kInfinity};
    for (size_t i = 0; i < options.size() && best.score < beta; ++i) {
      if (style().has_enough(node, options, i, best.score)) break;
      const ScoredMove<G> option = pick_best(options, i);
      const Score score = try_option(node, option, i, best.score);
      if (budget_->spent()) return 0;
      if (score > best.score) best = {score, option.move, option.seat};
      if (score >= beta) style().learn(node, std::span(options).first(i + 1));
    }
    table_->store(hash, {.depth = static_cast<uint8_t>(node.depth),
                         .seat = static_cast<uint8_t>(best.seat),
                         .lower = Table::pack(best.score > alpha ? best.score : -kInfinity, ply),
                         .upper = Table::pack(best.score < beta ? best.score : kInfinity, ply),
                         .move = Duel<G> && best.score <= alpha && node.known ? node.known->move : best.move});
    return best.score;
  }

 private:
  friend Style;

  AlphaBeta(E evaluator, const SearchSettings& settings, std::shared_ptr<Table> table)
      : DeepeningPlayer<G, E>(std::move(evaluator), settings), table_(std::move(table)) {}

  Style& style() { return static_cast<Style&>(*this); }
  uint64_t key() const { return history_->position().hash() + (Duel<G> ? 0 : seat_); }

  Score search_move(G::Move move, size_t number, int depth, Score alpha, Score beta) final {
    const Node root{depth, 0, alpha, beta};
    return try_option(root, {0, move, static_cast<int16_t>(seat_)}, number, -kInfinity);
  }

  // After the first option, a null window tests whether a move beats alpha at all.
  Score try_option(const Node& node, ScoredMove<G> option, size_t number, Score best) {
    const Score alpha = std::max(node.alpha, best);
    style().play(node, option);
    table_->prefetch(key());
    const int sign = side(option.seat) * side(history_->position().to_move());
    const auto below = [&](int plies, Score high) {
      return sign > 0 ? search(node.depth - plies, node.ply + 1, alpha, high)
                      : -search(node.depth - plies, node.ply + 1, -high, -alpha);
    };
    Score score = -kInfinity;
    if (const std::optional<Score> terminal = style().terminal_score(option.seat, node.ply + 1)) {
      score = *terminal;
    } else if (const int reduction = style().reduction(node, option, number, best); reduction != kSkip) {
      const bool scouts = number > 0 && node.depth > Style::kHorizon + 1 && node.beta > alpha + 1;
      if (reduction > 0) score = below(1 + reduction, alpha + 1);
      if (reduction <= 0 || score > alpha) {
        const int plies = 1 + std::min(reduction, 0);
        if (scouts) score = below(plies, alpha + 1);
        if (!scouts || (score > alpha && score < node.beta)) score = below(plies, node.beta);
      }
    }
    history_->undo();
    return score;
  }

  void foresee() final {
    SearchResult<G>& root = this->root_;
    const size_t length = history_->length();
    root.pv.clear();
    history_->play(root.move());
    for (int ply = 1; ply < root.depth && !history_->result().over(); ++ply) {
      const auto known = table_->find(key());
      if (!known || known->seat != history_->position().to_move()) break;
      typename G::MoveList moves;
      history_->position().legal_moves(moves);
      if (!std::ranges::count(moves, known->move)) break;
      root.pv.push_back(known->move);
      history_->play(known->move);
    }
    history_->rewind(length);
  }

  std::shared_ptr<Table> table_;
};

}  // namespace starhop
