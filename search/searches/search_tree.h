#pragma once

#include <vector>

#include "core/game.h"
#include "core/support/files.h"

namespace starhop {

// The tree of a Monte Carlo search, in one block of memory. Transpositions are not merged, so it has no cycles.
template <Game G>
class SearchTree {
 public:
  struct Node {
    G::Move move{};      // that leads here
    int16_t score = 0;   // of that move at one ply, for the seat that made it
    int16_t appeal = 0;  // and how much that seat was expected to like it
    uint16_t children = 0;
    uint32_t first_child = 0;
    int32_t visits = 0;
    float prior = 0;
    double total = 0;  // the share of the win, summed over visits, of the seat that made the move
    uint64_t key = 0;  // of the position, set with the children

    float mean() const { return static_cast<float>(total) / static_cast<float>(visits); }
  };

  // The spare block that a subtree is copied into counts against the limit too.
  explicit SearchTree(int mebibytes) : capacity_(mebibytes * kMebibyte / (2 * sizeof(Node))) {
    nodes_.reserve(capacity_);
    spare_.reserve(capacity_);
  }

  void clear() { nodes_.clear(); }

  // Keeps what is known below `position`, and drops the rest.
  void move_root_to(const G& position) {
    const Node* found = nullptr;
    const uint64_t key = key_of(position);
    for (const Node& node : nodes_) {
      const bool same = node.key == key && node.children > 0;
      if (same && (found == nullptr || node.visits > found->visits)) found = &node;
    }
    spare_.assign(1, found != nullptr ? *found : Node{});
    for (size_t next = 0; next < spare_.size(); ++next) {
      const std::span<Node> below = children(spare_[next]);
      spare_[next].first_child = spare_.size();
      spare_.insert(spare_.end(), below.begin(), below.end());
    }
    nodes_.swap(spare_);
  }

  Node& root() { return nodes_.front(); }
  std::span<Node> children(const Node& node) { return {nodes_.data() + node.first_child, node.children}; }

  // Adds none if the tree is full. References to nodes stay good.
  std::span<Node> add_children(Node& node, const G& position, size_t count) {
    if (nodes_.size() + count > capacity_) return {};
    node.key = key_of(position);
    node.first_child = nodes_.size();
    node.children = count;
    nodes_.resize(nodes_.size() + count);
    return children(node);
  }

 private:
  static uint64_t key_of(const G& position) { return position.hash() + position.ply(); }

  const size_t capacity_;
  std::vector<Node> nodes_;
  std::vector<Node> spare_;
};

}  // namespace starhop
