#pragma once

#include <bit>

#include "search/mcts/policy_search.h"

namespace starhop {

// Gumbel search (Danihelka et al., 2022), which improves on the policy even with very few simulations. It draws
// candidates from the policy without replacement, and picks among them by sequential halving. Its result gives the
// improved policy in place of visits.
template <Game G>
class GumbelSearch final : public PolicySearch<G> {
 public:
  using PolicySearch<G>::PolicySearch;

 private:
  using Base = PolicySearch<G>;
  using Base::settings_;
  using Base::tree_;
  using typename Base::Index;
  using typename Base::Node;
  using typename Base::Tree;

  static constexpr int kMostCandidates = 16;
  static constexpr int kMostPlanned = 1 << 24;

  struct Candidate {
    Index node;
    float noisy_logit;
  };
  using Candidates = StackList<Candidate, kMostCandidates>;

  // The prior, shifted towards the moves with higher values: the softmax of logit + sigma(completed Q).
  class ImprovedPolicy {
   public:
    ImprovedPolicy(Tree& tree, Index index, const SearchSettings& settings) : q_of_(tree[index]) {
      constexpr float kVisitOffset = 50;
      constexpr float kValueWeight = 0.25F;
      int most_visits = 0;
      float visited_prior = 0;
      float weighted_q = 0;
      int visited = 0;
      tree.for_each_child(index, [&](Index /*child_index*/, const Node& child) {
        if (child.visits == 0) return;
        ++visited;
        most_visits = std::max(most_visits, child.visits);
        visited_prior += child.prior;
        weighted_q += child.prior * q_of_(child.mean);
        top_q_ = std::max(top_q_, q_of_(child.mean));
      });
      sigma_ = (kVisitOffset + static_cast<float>(most_visits)) * kValueWeight /
               std::max(static_cast<float>(settings.exploration), 1e-3F);

      // A move with no visits is given the node's own value, mixed with what its visits have shown.
      const auto visits = static_cast<float>(tree[index].visits - 1);
      mixed_q_ = q_of_(tree[index].estimate);
      if (visited_prior > 0) mixed_q_ = (mixed_q_ + visits * weighted_q / visited_prior) / (1 + visits);
      if (visited < tree[index].moves) top_q_ = std::max(top_q_, mixed_q_);
    }

    // What is added to a move's logit, and what its prior is multiplied by before the weights are normalised.
    float bonus(const Node& child) const {
      return sigma_ * ((child.visits > 0 ? q_of_(child.mean) : mixed_q_) - top_q_);
    }
    float factor(const Node& child) const { return std::exp(std::clamp(bonus(child), kLeastBonus, 0.0F)); }
    float untried_factor() const { return factor({}); }

   private:
    static constexpr float kLeastBonus = -25;  // so that the weights cannot all come to zero

    Base::QScale q_of_;
    float sigma_;
    float top_q_ = -HUGE_VALF;  // of the moves: from any higher, they could all fall to kLeastBonus
    float mixed_q_;
  };

  Index search(Rng& rng) override {
    int planned = planned_simulations();
    const Candidates candidates = draw_candidates(std::clamp(planned / 2, std::min(planned, 2), kMostCandidates), rng);
    Index best = halve(candidates, planned);
    // With no telling how many there will be time for, it starts again with twice as many for as long as it can.
    while (!is_plan_exact() && !this->is_spent()) {
      planned = std::min(2 * planned, kMostPlanned);
      const Index winner = halve(candidates, planned);
      if (!this->is_spent()) best = winner;
    }
    return best;
  }

  bool is_plan_exact() const {
    const Limits& limits = this->budget().limits();
    return limits.simulations > 0 || (limits.movetime == 0 && limits.nodes < kMostPlanned);
  }

  int planned_simulations() {
    const Limits& limits = this->budget().limits();
    int64_t planned = is_plan_exact() ? kMostPlanned : 2 * kMostCandidates;
    if (limits.simulations > 0) planned = std::min<int64_t>(planned, limits.simulations);
    if (limits.nodes > 0) planned = std::min(planned, limits.nodes / (1 + tree_[Tree::kRoot].moves));
    return std::max(static_cast<int>(planned), 1);
  }

  // The Gumbel top-k trick: the highest noisy logits are a sample without replacement.
  Candidates draw_candidates(size_t count, Rng& rng) {
    const std::span<const float> priors = tree_.untried_priors(Tree::kRoot);
    const auto noise = static_cast<float>(settings_.root_noise);
    std::array<float, G::MoveList::kCapacity> logits;
    for (size_t i = 0; i < priors.size(); ++i) {
      logits[i] = std::log(priors[i]);
      if (noise > 0) logits[i] -= noise * std::log(static_cast<float>(-std::log(rng.unit())));
    }

    Candidates candidates;
    for (size_t drawn = 0; drawn < std::min(count, priors.size()); ++drawn) {
      const size_t place = index_of_max({&logits[drawn], priors.size() - drawn});
      std::swap(logits[drawn], logits[drawn + place]);
      tree_.put_first(Tree::kRoot, place);
      candidates.push_back({tree_.add_child(Tree::kRoot, this->root_seat()), logits[drawn]});
    }
    return candidates;
  }

  // Sequential halving: each phase shares its simulations equally, and the better half go on to the next.
  Index halve(Candidates candidates, int simulations) {
    const int end = this->simulations() + simulations;
    do {
      const int count = static_cast<int>(candidates.size());
      const int left = end - this->simulations();
      const int phases_left = std::bit_width(candidates.size() - 1);
      const int in_phase = phases_left <= 1 ? left : std::min(left, count * std::max(left / (phases_left * count), 1));
      // The candidates' subtrees are apart, so a leaf from each can wait at no cost.
      for (int i = 0; i < in_phase && !this->is_spent(); ++i)
        this->simulate(std::max(count, this->safe_batch()), candidates[i % count].node);
      this->evaluate_leaves();

      const ImprovedPolicy policy(tree_, Tree::kRoot, settings_);
      const int kept = (count + 1) / 2;
      std::ranges::partial_sort(candidates, candidates.begin() + kept, std::greater(), [&](const Candidate& candidate) {
        const Node& child = tree_[candidate.node];
        return std::tuple(child.visits > 0, candidate.noisy_logit + policy.bonus(child), candidate.node);
      });
      candidates.resize(kept);
    } while (candidates.size() > 1);
    return candidates[0].node;
  }

  // Below the root, the move whose share of the visits is farthest under its share of the improved policy.
  Index select(Index index, int mover) override {
    const std::span<const float> untried = tree_.untried_priors(index);
    const Node& node = tree_[index];
    if (node.tried == 0) return this->try_likeliest_move(index, mover);

    const ImprovedPolicy policy(tree_, index, settings_);
    const float total = weigh_moves(index, policy);
    const auto all_tries = static_cast<float>(node.visits + node.waiting);
    Index best = Tree::kRoot;
    float largest_shortfall = -HUGE_VALF;
    tree_.for_each_child(index, [&, i = 0](Index child_index, const Node& child) mutable {
      const float shortfall = weights_[i++] / total - static_cast<float>(child.visits + child.waiting) / all_tries;
      best = shortfall > largest_shortfall ? child_index : best;
      largest_shortfall = std::max(largest_shortfall, shortfall);
    });
    const bool is_new_move_due = !untried.empty() && untried[0] * policy.untried_factor() / total > largest_shortfall;
    return is_new_move_due ? this->try_likeliest_move(index, mover) : best;
  }

  // Sets `weights_` for the children, and returns the weight of all the moves.
  float weigh_moves(Index index, const ImprovedPolicy& policy) {
    float total = 0;
    float tried_prior = 0;
    tree_.for_each_child(index, [&, i = 0](Index /*child_index*/, const Node& child) mutable {
      total += weights_[i++] = child.prior * policy.factor(child);
      tried_prior += child.prior;
    });
    const std::span<const float> untried = tree_.untried_priors(index);
    // Subtracting from 1 would lose a small remainder to rounding.
    const float untried_prior = tried_prior < 0.99F ? 1 - tried_prior : std::reduce(untried.begin(), untried.end());
    return total + untried_prior * policy.untried_factor();
  }

  void list_root_moves(Index best) override {
    const ImprovedPolicy policy(tree_, Tree::kRoot, settings_);
    const float total = weigh_moves(Tree::kRoot, policy);
    const auto rounded = [&](float weight) { return static_cast<int32_t>(std::lround(weight / total * kPolicyTotal)); };
    tree_.for_each_child(Tree::kRoot, [&, i = 0](Index /*index*/, const Node& child) mutable {
      this->add_to_result(child.move, this->score_of_child(child, best), rounded(weights_[i++]));
    });
    const std::span<const float> untried = tree_.untried_priors(Tree::kRoot);
    const float factor = policy.untried_factor();
    for (size_t i = 0; i < untried.size(); ++i)
      if (const int32_t weight = rounded(untried[i] * factor); weight > 0)
        this->add_to_result(tree_.untried_move(Tree::kRoot, i), kNoScore, weight);
  }

  std::array<float, G::MoveList::kCapacity> weights_;
};

}  // namespace starhop
