#pragma once

#include <vector>

#include "core/game.h"
#include "core/support/files.h"

namespace starhop {

// The tree of a Monte Carlo search, in one block of memory. Transpositions are not merged, so it has no cycles.
template <Game G>
class SearchTree {
 public:
  // Scores and means are those of the seat that made the move.
  struct Node {
    G::Move move{};      // that leads here
    int16_t score = 0;   // of that move at one ply
    int16_t appeal = 0;  // how much that seat was expected to like it
    uint16_t children = 0;
    uint32_t first_child = 0;
    int32_t visits = 0;
    float prior = 0;
    float share = 0;  // of the win
    float lead = 0;   // as a Score

    void add_visit(float new_share, Score new_lead) {
      const float weight = 1 / static_cast<float>(++visits);
      share += weight * (new_share - share);
      lead += weight * (static_cast<float>(new_lead) - lead);
    }
  };

  // The spare block that a subtree is copied into counts against the limit too.
  explicit SearchTree(int mebibytes) : most_nodes_(mebibytes * kMebibyte / (2 * sizeof(Node))) { clear(); }

  void clear() {
    nodes_.assign(1, Node{});
    root_ = 0;
  }

  // Moves the root down the moves played since the last call, or starts afresh if the tree does not hold them.
  void follow(std::span<const G> history) {
    const auto plies = static_cast<size_t>(history.back().ply() - root_ply_);
    bool found = plies < history.size() && history.last(plies + 1)[0].hash() == root_hash_;
    for (size_t left = plies; found && left > 0; --left) found = descend(history.last(left + 1));
    if (!found) clear();
    root_ply_ = history.back().ply();
    root_hash_ = history.back().hash();
  }

  // Drops all that is not below the root, and makes room for so many more nodes. It takes time for each node it keeps.
  void compact(size_t room) {
    spare_.reserve(std::min(most_nodes_, nodes_.size() + std::min(room, most_nodes_)));
    spare_.assign(1, root());
    for (size_t next = 0; next < spare_.size(); ++next) {
      const std::span<Node> below = children(spare_[next]);
      spare_[next].first_child = spare_.size();
      spare_.insert(spare_.end(), below.begin(), below.end());
    }
    nodes_.swap(spare_);
    root_ = 0;
  }

  Node& root() { return nodes_[root_]; }
  std::span<Node> children(const Node& node) { return {nodes_.data() + node.first_child, node.children}; }

  // Adds none if the tree is full. References to nodes stay good.
  std::span<Node> add_children(Node& node, size_t count) {
    if (nodes_.size() + count > std::min(most_nodes_, nodes_.capacity())) return {};
    node.first_child = nodes_.size();
    node.children = count;
    nodes_.resize(nodes_.size() + count);
    return children(node);
  }

 private:
  // From the first of these positions to the second.
  bool descend(std::span<const G> positions) {
    for (const Node& child : children(root())) {
      G next = positions[0];
      next.play(child.move);
      if (next.hash() != positions[1].hash()) continue;
      root_ = &child - nodes_.data();
      return child.children > 0;
    }
    return false;
  }

  const size_t most_nodes_;
  std::vector<Node> nodes_;
  std::vector<Node> spare_;
  size_t root_ = 0;
  int root_ply_ = 0;
  uint64_t root_hash_ = 0;
};

}  // namespace starhop
