#pragma once

#include "search/mcts/policy_search.h"

namespace starhop {

// AlphaZero's search: PUCT, with virtual losses to steer simulations apart and Dirichlet noise at the root. It plays
// the most visited move.
template <Game G>
class PuctSearch final : public PolicySearch<G> {
 public:
  using PolicySearch<G>::PolicySearch;

 private:
  using Base = PolicySearch<G>;
  using Base::settings_;
  using Base::tree_;
  using typename Base::Index;
  using typename Base::Node;
  using typename Base::Tree;

  Index search(Rng& rng) override {
    if (settings_.root_noise > 0) add_root_noise(rng);
    while (!this->is_spent()) this->simulate(this->safe_batch());
    this->evaluate_leaves();
    return tree_.most_visited_child(Tree::kRoot);
  }

  void add_root_noise(Rng& rng) {
    constexpr double kConcentration = 10;  // shared among the moves, so that about as many stand out in any position
    const std::span<float> priors = tree_.untried_priors(Tree::kRoot);
    std::array<double, G::MoveList::kCapacity> noise;
    double total = 0;
    for (size_t i = 0; i < priors.size(); ++i)
      total += noise[i] = rng.gamma(kConcentration / static_cast<double>(priors.size()));
    for (size_t i = 0; i < priors.size(); ++i)
      priors[i] = static_cast<float>(std::lerp(priors[i], noise[i] / total, settings_.root_noise));
    tree_.put_likeliest_first(Tree::kRoot);
  }

  Index select(Index index, int mover) override {
    constexpr float kFirstPlayReduction = 0.3F;
    const std::span<const float> untried = tree_.untried_priors(index);
    const Node& node = tree_[index];
    if (node.tried == 0) return this->try_likeliest_move(index, mover);

    const typename Base::QScale q_of(node);
    const float exploration =
        static_cast<float>(settings_.exploration) * std::sqrt(static_cast<float>(node.visits + node.waiting));
    const float estimate = q_of(node.estimate);

    Index best = Tree::kRoot;
    float best_puct_score = -HUGE_VALF;
    float total_q = estimate;
    float tried_prior = 0;
    tree_.for_each_child(index, [&](Index child_index, const Node& child) {
      const auto tries = static_cast<float>(child.visits + child.waiting);
      const float q = child.visits > 0 ? q_of(child.mean) : estimate;
      const float virtual_loss = static_cast<float>(child.waiting) / std::max(tries, 1.0F);
      const float exploration_term = exploration * child.prior / (1 + tries);
      const float puct_score = q - virtual_loss + exploration_term;
      best = puct_score > best_puct_score ? child_index : best;
      best_puct_score = std::max(best_puct_score, puct_score);
      total_q += static_cast<float>(child.visits) * q;
      tried_prior += child.prior;
    });
    if (untried.empty()) return best;

    // First play urgency: an untried move is a little worse than the mean, and more so as the policy is used up.
    const float untried_q = total_q / static_cast<float>(node.visits) - kFirstPlayReduction * std::sqrt(tried_prior);
    return untried_q + exploration * untried[0] > best_puct_score ? this->try_likeliest_move(index, mover) : best;
  }

  void list_root_moves(Index best) override {
    tree_.for_each_child(Tree::kRoot, [&](Index /*index*/, const Node& child) {
      this->add_to_result(child.move, this->score_of_child(child, best), child.visits);
    });
  }
};

}  // namespace starhop
