#pragma once

#include "search/mcts/search_tree.h"
#include "search/network/batch_evaluator.h"
#include "search/player.h"
#include "search/searches/settings.h"

namespace starhop {

// AlphaZero's tree search, for any number of seats and a model that gives a policy and values. A simulation waits at
// its leaf while others descend, steered apart by virtual losses, and then the model evaluates all the leaves at once.
// Each move that gets a prior counts as a node.
template <Game G>
class PuctSearch final : public Player<G> {
 public:
  PuctSearch(std::shared_ptr<const BatchEvaluator> model, const SearchSettings& settings)
      : model_(std::move(model)), settings_(settings), tree_(settings.tree) {}

  void new_game() override { tree_.clear(); }

  std::optional<SeatScores> values(const G& position) override {
    batch_.clear();
    batch_.add(position, {});
    model_->evaluate(batch_);
    return leads_of(0, position.to_move());
  }

  const SearchResult<G>& choose(PositionHistory<G>& history, const Limits& limits, Rng& /*rng*/) override {
    Budget budget(limits, 1);
    budget.require_effort_limit();
    history.reserve_ahead(kMaxDepth + 1);
    result_.scored = true;
    result_.depth = 1;
    result_.pv.clear();
    if (find_winning_move(history, limits)) return result_;

    tree_.reuse(history.positions(), budget.limits());
    // However low the limit, the root is evaluated, and then one of its moves.
    while (tree_.root().visits < 2 || (!budget.spent() && tree_.root().visits < Tree::kMostVisits)) {
      gather_leaves(history, budget);
      if (!leaves_.empty()) evaluate_leaves();
    }
    tree_.write_to(result_);
    // After the first win a lead shrinks with each round, so only the lead at one ply is the lead here.
    if (is_decided(history.position())) anchor_scores(history.position());
    result_.nodes = budget.nodes();
    return result_;
  }

 private:
  using Tree = SearchTree<G>;
  using Node = Tree::Node;

  // A simulation that waits for the model.
  struct Leaf {
    Tree::Path path;
    Node* node;
    int to_move;
  };

  bool find_winning_move(PositionHistory<G>& history, const Limits& limits) {
    const G& position = history.position();
    if (!position.may_win()) return false;
    position.legal_moves(result_.moves);
    remove_banned<G>(limits, result_.moves);
    for (const auto move : result_.moves) {
      if (!position.may_win(move) || history.result_after(move).winner != position.to_move()) continue;
      result_.moves.resize(1);
      result_.moves[0] = move;
      result_.scores[0] = kWinScore - 1;
      result_.best = 0;
      result_.visited = false;
      result_.nodes = 1;
      if (is_decided(position)) anchor_scores(position);
      return true;
    }
    return false;
  }

  void anchor_scores(G position) {
    position.play(result_.move());
    result_.anchor_scores((*values(position))[position.last_mover()]);
  }

  // Runs simulations until there are enough leaves, or until one comes to a leaf that is waiting already.
  void gather_leaves(PositionHistory<G>& history, Budget& budget) {
    constexpr int kMostLeaves = 16;
    constexpr int kVisitsForEachLeaf = 8;  // while the tree is small, virtual losses would distort it
    const int wanted = std::clamp(tree_.root().visits / kVisitsForEachLeaf, 1, kMostLeaves);
    const size_t length = history.length();
    batch_.clear();
    leaves_.clear();
    for (int simulation = 0; simulation < wanted && (simulation == 0 || !budget.spent()); ++simulation) {
      const bool has_collided = !simulate(history, budget);
      history.rewind(length);
      if (has_collided) break;
    }
  }

  bool simulate(PositionHistory<G>& history, Budget& budget) {
    Leaf leaf{.node = &tree_.root()};
    Result result;
    while (leaf.node->visits > 0 && leaf.node->children > 0 && std::ssize(leaf.path) < budget.deepest() &&
           !result.over()) {
      leaf.node = &select(*leaf.node, history.position().seats());
      leaf.path.push_back({leaf.node, history.position().to_move()});
      history.play(leaf.node->move);
      result = history.result();
    }
    if (leaf.node->waiting > 0) return false;
    budget.count(1);
    result_.depth = std::max<int>(result_.depth, leaf.path.size());

    const G& position = history.position();
    if (result.over()) {
      tree_.backup(leaf.path, final_outcome(result, position));
      return true;
    }
    typename G::MoveList moves;
    if (leaf.node->children == 0) expand(*leaf.node, position, leaf.path.empty() ? budget.limits() : Limits(), moves);
    budget.count(moves.size());
    batch_.add(position, moves);
    leaf.to_move = position.to_move();
    for (const auto [node, mover] : leaf.path) ++node->waiting;
    leaves_.push_back(leaf);
    return true;
  }

  // Lists the moves that became children, which is none if the tree is full.
  void expand(Node& node, const G& position, const Limits& limits, G::MoveList& moves) {
    position.legal_moves(moves);
    remove_banned<G>(limits, moves);
    const std::span<Node> children = tree_.add_children(node, moves.size());
    moves.resize(children.size());
    for (size_t i = 0; i < children.size(); ++i) children[i].move = moves[i];
  }

  Node& select(const Node& node, int seats) {
    constexpr float kFirstPlayReduction = 0.2F;
    const std::span<Node> children = tree_.children(node);

    // The mover's mean result here so far, and how much of the policy that covers.
    float visits = 0;
    float total_share = 0;
    float total_lead = 0;
    float visited_prior = 0;
    for (const Node& child : children) {
      const auto weight = static_cast<float>(child.visits);
      visits += weight;
      total_share += weight * child.share;
      total_lead += weight * child.lead;
      visited_prior += child.visits > 0 ? child.prior : 0;
    }
    const float mean_share = total_share / std::max(visits, 1.0F);
    const float mean_lead = total_lead / std::max(visits, 1.0F);
    const Utility utility(mean_share);
    // Shares are smaller with more seats, and so are the gaps between them.
    const float scale = 1 / static_cast<float>(seats);
    // First play urgency: an untried move is a little worse than the mean, and more so as the policy is used up.
    const float untried_q = utility(mean_share, mean_lead) - scale * kFirstPlayReduction * std::sqrt(visited_prior);
    const float exploration = scale * static_cast<float>(settings_.exploration) * std::sqrt(visits + 1);

    return *std::ranges::max_element(children, {}, [&](const Node& child) {
      const auto waiting = static_cast<float>(child.waiting);
      const float tries = static_cast<float>(child.visits) + waiting;
      float q = child.visits > 0 ? utility(child.share, child.lead) : untried_q;
      q -= scale * waiting / std::max(tries, 1.0F);  // virtual loss
      const float exploration_term = exploration * child.prior / (1 + tries);
      return q + exploration_term;
    });
  }

  void evaluate_leaves() try {
    model_->evaluate(batch_);
    for (size_t i = 0; i < leaves_.size(); ++i) {
      const Leaf& leaf = leaves_[i];
      set_priors(*leaf.node,
                 std::span(batch_.logits).first(batch_.action_offsets[i + 1]).subspan(batch_.action_offsets[i]));
      Outcome outcome{.leads = leads_of(i, leaf.to_move)};
      outcome.set_shares({}, outcome.leads, batch_.seats);
      for (const auto [node, mover] : leaf.path) --node->waiting;
      tree_.backup(leaf.path, outcome);
    }
  } catch (...) {
    tree_.clear();  // it has nodes with no priors
    throw;
  }

  void set_priors(const Node& node, std::span<const float> logits) {
    if (logits.empty()) return;
    const std::span<Node> children = tree_.children(node);
    const float top = std::ranges::max(logits);
    float total = 0;
    for (size_t i = 0; i < logits.size(); ++i) total += children[i].prior = std::exp(logits[i] - top);
    for (Node& child : children) child.prior /= total;
  }

  // By seat, of a position of the batch.
  SeatScores leads_of(size_t position, int to_move) const {
    SeatScores leads{};
    for (int i = 0; i < batch_.seats; ++i)
      leads[(to_move + i) % batch_.seats] = to_estimate(batch_.values[position * batch_.seats + i]);
    return leads;
  }

  static Outcome final_outcome(Result result, const G& position) {
    Outcome outcome{.leads = decisive_leads(result)};
    // A race is won by some margin.
    if constexpr (Race<G>) {
      const int seats = position.seats();
      float total = 0;
      for (int seat = 0; seat < seats; ++seat) total += position.moves_to_go(seat);
      for (int seat = 0; result.winner != kNoSeat && seat < seats; ++seat) {
        const float own = position.moves_to_go(seat);
        outcome.leads[seat] = to_estimate((total - own) / static_cast<float>(seats - 1) - own);
      }
    }
    outcome.set_shares(result, outcome.leads, position.seats());
    return outcome;
  }

  std::shared_ptr<const BatchEvaluator> model_;
  const SearchSettings settings_;
  Tree tree_;
  EvaluationBatch batch_;
  std::vector<Leaf> leaves_;
  SearchResult<G> result_;
};

}  // namespace starhop
