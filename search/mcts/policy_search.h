#pragma once

#include "core/support/files.h"
#include "search/best_lines.h"
#include "search/mcts/policy_tree.h"
#include "search/network/batch_evaluator.h"
#include "search/player.h"
#include "search/searches/settings.h"

namespace starhop {

// A tree search for any number of seats, with a model that gives a policy and values. A simulation waits at its leaf
// while others descend, and then the model evaluates all the leaves at once. Subclasses choose the moves.
//
// Each move that gets a prior counts as a node.
template <Game G>
class PolicySearch : public Player<G> {
 public:
  PolicySearch(std::shared_ptr<const BatchEvaluator> model, const SearchSettings& settings)
      : settings_(settings), model_(std::move(model)) {}

  std::optional<SeatScores> values(const G& position) final {
    batch_.clear();
    batch_.add(position, {});
    EvaluationQueue::evaluate(*model_, batch_);
    return leads_of(0, position.to_move());
  }

  const SearchResult<G>& choose(PositionHistory<G>& history, const Limits& limits, Rng& rng) final {
    Budget budget(limits, 1);
    budget.require_effort_limit();
    history.reserve_ahead(kMaxDepth + 1);
    const typename PositionHistory<G>::SearchScope scope(history);
    history_ = &history;
    budget_ = &budget;

    result_.scored = true;
    result_.depth = 1;
    result_.pv.clear();
    result_.other_pvs.clear();
    if (find_winning_move()) return result_;

    tree_.clear();
    batch_.clear();
    leaves_.clear();
    seats_finished_ = count_finished(history.position());
    add_leaf(Tree::kRoot, 0, {});
    evaluate_leaves();
    simulations_ = 0;

    write_result(search(rng));
    result_.nodes = budget.nodes();
    return result_;
  }

 protected:
  using Tree = PolicyTree<G>;
  using Index = Tree::Index;
  using Node = Tree::Node;

  // Puts values on one scale, whatever the game, the number of seats and the chance of winning.
  class QScale {
   public:
    explicit QScale(const Node& parent) : utility_(parent.estimate.share) {}
    float operator()(Tree::Value value) const { return scale_ * utility_(value.share, value.lead); }

   private:
    Utility utility_;
    float scale_ = 1 / (utility_.slope() * kScoreUnit * GameTraits<G>::kValueSpread);
  };

  // Runs simulations from the root, which has been evaluated, and returns the child to play.
  virtual Index search(Rng& rng) = 0;
  // A child, which may be new.
  virtual Index select(Index node, int mover) = 0;
  // Adds the root's moves to the result, with add_to_result().
  virtual void list_root_moves(Index best) = 0;

  const Budget& budget() const { return *budget_; }
  int root_seat() const { return history_->position().to_move(); }
  int simulations() const { return simulations_; }

  // However low the limit, there is one simulation.
  bool is_spent() {
    constexpr int kMostSimulations = 1 << 30;
    return simulations_ > 0 && (budget_->spent(simulations_) || simulations_ >= kMostSimulations ||
                                tree_.bytes() >= settings_.tree * kMebibyte);
  }

  // Descends from the root, through `first` if that is one of its children. The leaf may be left waiting until there
  // are `batch` of them.
  void simulate(int batch, Index first = Tree::kRoot) {
    while (!descend(first)) evaluate_leaves();
    ++simulations_;
    if (std::ssize(leaves_) >= batch) evaluate_leaves();
  }

  // While the tree is small, leaves that wait would distort it.
  int safe_batch() const {
    constexpr int kMostLeaves = 32;
    constexpr int kSimulationsForEachLeaf = 8;
    return std::clamp(simulations_ / kSimulationsForEachLeaf, 1, kMostLeaves);
  }

  void evaluate_leaves() {
    if (leaves_.empty()) return;
    EvaluationQueue::evaluate(*model_, batch_);
    tree_.add_logits(batch_.logits);
    for (size_t i = 0; i < leaves_.size(); ++i) {
      const Leaf& leaf = leaves_[i];
      Outcome outcome{.leads = leads_of(i, leaf.to_move)};
      if (seats_finished_ > 0) count_time_since_finishes(outcome.leads, leaf.depth);
      outcome.set_shares(leaf.result, outcome.leads, batch_.seats);
      tree_[leaf.node].estimate = {outcome.shares[leaf.to_move], static_cast<float>(outcome.leads[leaf.to_move])};
      tree_.backup(leaf.node, outcome);
    }
    batch_.clear();
    leaves_.clear();
  }

  Index try_likeliest_move(Index node, int mover) {
    const Index child = tree_.add_child(node, mover);
    tree_.put_likeliest_first(node);
    return child;
  }

  void add_to_result(G::Move move, Score score, int32_t weight) {
    result_.scores[result_.moves.size()] = score;
    result_.visits[result_.moves.size()] = weight;
    result_.moves.push_back(move);
  }
  // A few lucky visits must not top the choice.
  Score score_of_child(const Node& child, Index best) {
    return child.visits == 0 ? kNoScore : std::lround(std::min(child.mean.lead, tree_[best].mean.lead));
  }

  const SearchSettings settings_;
  Tree tree_;

 private:
  // A simulation that waits for the model.
  struct Leaf {
    Index node;
    int to_move;
    int depth;
    Result result;
  };

  static int count_finished(const G& position) {
    int count = 0;
    if constexpr (Race<G>)
      for (int seat = 0; seat < position.seats(); ++seat) count += position.has_finished(seat);
    return count;
  }

  bool find_winning_move() {
    G position = history_->position();
    if (!position.may_win()) return false;
    typename G::MoveList moves;
    position.legal_moves(moves);
    remove_banned(position, budget_->limits(), moves);
    const auto win = std::ranges::find_if(moves, [&](auto move) {
      return position.may_win(move) && history_->result_after(move).winner == position.to_move();
    });
    if (win == moves.end()) return false;

    result_.moves.clear();
    add_to_result(*win, kWinScore - 1, 1);
    result_.best = 0;
    result_.visited = true;
    result_.nodes = 1;
    // To finish after the first win is worth just the lead that it gives.
    if (is_decided(position)) {
      position.play(*win);
      result_.scores[0] = count_finished(position) < position.seats() ? (*values(position))[position.last_mover()] : 0;
    }
    return true;
  }

  // Returns false if it comes to a leaf that is waiting already.
  bool descend(Index first) {
    const size_t length = history_->length();
    Index node = Tree::kRoot;
    int depth = 0;
    Result result;
    do {
      node = depth == 0 && first != Tree::kRoot ? first : select(node, history_->position().to_move());
      history_->play(tree_[node].move);
      result = history_->result();
      ++depth;
    } while (tree_[node].visits > 0 && tree_[node].moves > 0 && !result.over());

    const bool is_free = tree_[node].waiting == 0;
    if (is_free) add_leaf(node, depth, result);
    history_->rewind(length);
    return is_free;
  }

  // The node is that of the last position of the history.
  void add_leaf(Index node, int depth, Result result) {
    const G& position = history_->position();
    result_.depth = std::max(result_.depth, depth);
    tree_.mark_waiting(node);
    budget_->count(1);

    // A race is won by some margin, which the model can judge while any seat is still on its way.
    const bool has_margin = Race<G> && result.winner != kNoSeat;
    if (result.over() && !(has_margin && count_finished(position) < position.seats())) {
      Outcome outcome{.leads = has_margin ? SeatScores() : decisive_leads(result)};
      if (has_margin) count_time_since_finishes(outcome.leads, depth);
      outcome.set_shares(result, outcome.leads, position.seats());
      return tree_.backup(node, outcome);
    }

    typename G::MoveList moves;
    if (!result.over() && depth < budget_->deepest()) position.legal_moves(moves);
    if (depth == 0) remove_banned(position, budget_->limits(), moves);
    budget_->count(moves.size());
    tree_.set_moves(node, moves);
    batch_.add(position, moves);
    leaves_.push_back({node, position.to_move(), depth, result});
  }

  // By seat, of a position of the batch.
  SeatScores leads_of(size_t position, int to_move) const {
    SeatScores leads{};
    for (int i = 0, seat = to_move; i < batch_.seats; ++i, seat = seat + 1 == batch_.seats ? 0 : seat + 1)
      leads[seat] = to_estimate(batch_.values[position * batch_.seats + i]);
    return leads;
  }

  // A model takes a seat that has finished to have done so just now, so the others seem to gain with every ply. This
  // brings the leads of the seats that still move back to the time of the root's move.
  void count_time_since_finishes(SeatScores& leads, int depth) const {
    const int seats = history_->position().seats();
    const float rounds = static_cast<float>(depth - 1) / static_cast<float>(seats - seats_finished_);
    const Score gain = to_estimate(rounds * static_cast<float>(seats_finished_) / static_cast<float>(seats - 1));
    for (Score& lead : leads) lead = std::clamp(lead - gain, -kLargestEstimate, kLargestEstimate);
  }

  void write_result(Index best) {
    result_.moves.clear();
    list_root_moves(best);
    result_.best = std::ranges::find(result_.moves, tree_[best].move) - result_.moves.begin();
    result_.visited = true;
    write_pvs(result_, budget_->limits().lines, [&](G::Move first, auto& pv) {
      tree_.for_each_child(Tree::kRoot, [&](Index node, const Node& child) {
        while (child.move == first && (node = tree_.most_visited_child(node)) != Tree::kRoot)
          pv.push_back(tree_[node].move);
      });
    });
  }

  std::shared_ptr<const BatchEvaluator> model_;
  EvaluationBatch batch_;
  std::vector<Leaf> leaves_;
  SearchResult<G> result_;

  // Of the search that is under way.
  PositionHistory<G>* history_ = nullptr;
  Budget* budget_ = nullptr;
  int simulations_ = 0;
  int seats_finished_ = 0;
};

}  // namespace starhop
