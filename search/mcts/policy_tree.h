#pragma once

#include <vector>

#include "search/choice.h"
#include "search/mcts/outcome.h"

namespace starhop {

// The tree of a search that follows a policy. A position keeps a prior for each of its moves, but only a move that has
// been tried gets a node. Untried moves all have the same value, so of those only the likeliest can be chosen next.
template <Game G>
class PolicyTree {
 public:
  using Index = uint32_t;
  static constexpr Index kRoot = 0;  // it is nobody's child, so this also ends a list of children

  struct Value {
    float share = 0;  // of the win
    float lead = 0;   // as a Score
  };

  struct Node {
    G::Move move{};  // that leads here
    uint8_t mover = 0;
    bool has_priors = false;  // until then they are logits, since most nodes are never searched below
    uint16_t moves = 0;
    uint16_t tried = 0;  // the first so many of the moves have nodes
    Index first_move = 0;
    Index parent = kRoot;
    Index first_child = kRoot;
    Index next_sibling = kRoot;
    int32_t visits = 0;
    int32_t waiting = 0;  // simulations through here whose leaves have not been evaluated yet
    float prior = 0;      // of its move
    Value mean;           // to the mover, over the visits
    Value estimate;       // the model's, to the seat that moves next
  };

  void clear() {
    nodes_.assign(1, Node{});
    moves_.clear();
    priors_.clear();
  }

  size_t bytes() const { return nodes_.size() * sizeof(Node) + moves_.size() * (sizeof(float) + sizeof(moves_[0])); }

  // A reference lasts until a node is added.
  Node& operator[](Index node) { return nodes_[node]; }

  template <class Visit>
  void for_each_child(Index node, Visit visit) {
    for (Index child = nodes_[node].first_child; child != kRoot; child = nodes_[child].next_sibling)
      visit(child, nodes_[child]);
  }

  // Nodes get their moves one at a time, and then the logits of all those moves together.
  void set_moves(Index node, const G::MoveList& moves) {
    nodes_[node].first_move = moves_.size();
    nodes_[node].moves = moves.size();
    moves_.insert(moves_.end(), moves.begin(), moves.end());
  }
  void add_logits(std::span<const float> logits) { priors_.insert(priors_.end(), logits.begin(), logits.end()); }

  // The likeliest comes first.
  std::span<float> untried_priors(Index index) {
    Node& node = nodes_[index];
    if (!std::exchange(node.has_priors, true)) {
      softmax_in_place({&priors_[node.first_move], node.moves});
      put_likeliest_first(index);
    }
    return {priors_.data() + node.first_move + node.tried, priors_.data() + node.first_move + node.moves};
  }
  G::Move untried_move(Index node, size_t place) const { return moves_[first_untried(node) + place]; }

  // The two moves change places among the untried ones.
  void put_first(Index node, size_t place) {
    const size_t first = first_untried(node);
    std::swap(moves_[first], moves_[first + place]);
    std::swap(priors_[first], priors_[first + place]);
  }
  void put_likeliest_first(Index index) {
    const Node& node = nodes_[index];
    if (node.tried == node.moves) return;
    put_first(index, index_of_max({&priors_[first_untried(index)], &priors_[node.first_move] + node.moves}));
  }

  // Gives the first untried move a node. The caller then puts another first.
  Index add_child(Index parent, int mover) {
    const size_t first = first_untried(parent);
    const Index child = nodes_.size();
    const Index sibling = std::exchange(nodes_[parent].first_child, child);
    ++nodes_[parent].tried;
    nodes_.push_back({.move = moves_[first],
                      .mover = static_cast<uint8_t>(mover),
                      .parent = parent,
                      .next_sibling = sibling,
                      .prior = priors_[first]});
    return child;
  }

  void mark_waiting(Index leaf) {
    for (Index node = leaf; node != kRoot; node = nodes_[node].parent) ++nodes_[node].waiting;
    ++nodes_[kRoot].waiting;
  }

  // For a leaf that has been marked as waiting.
  void backup(Index leaf, const Outcome& outcome) {
    for (Index index = leaf;; index = nodes_[index].parent) {
      Node& node = nodes_[index];
      --node.waiting;
      const float weight = 1 / static_cast<float>(++node.visits);
      node.mean.share += weight * (outcome.shares[node.mover] - node.mean.share);
      node.mean.lead += weight * (static_cast<float>(outcome.leads[node.mover]) - node.mean.lead);
      if (index == kRoot) return;
    }
  }

  // kRoot if no child has had a visit. Ties go to the higher lead, and then to the higher prior.
  Index most_visited_child(Index node) {
    Index best = kRoot;
    std::tuple most(0, HUGE_VALF, 0.0F);
    for_each_child(node, [&](Index index, const Node& child) {
      const std::tuple merit(child.visits, child.mean.lead, child.prior);
      if (merit <= most) return;
      most = merit;
      best = index;
    });
    return best;
  }

 private:
  size_t first_untried(Index node) const { return nodes_[node].first_move + nodes_[node].tried; }

  std::vector<Node> nodes_;
  std::vector<typename G::Move> moves_;
  std::vector<float> priors_;  // of `moves_`
};

}  // namespace starhop
