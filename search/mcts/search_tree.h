#pragma once

#include <vector>

#include "core/support/files.h"
#include "search/best_lines.h"
#include "search/mcts/outcome.h"
#include "search/search_result.h"

namespace starhop {

// The tree of a Monte Carlo search, in one block of memory. Transpositions are not merged, so it has no cycles.
template <Game G>
class SearchTree {
 public:
  // Scores and means are those of the seat that made the move.
  struct Node {
    G::Move move{};     // that leads here
    int16_t score = 0;  // of that move at one ply
    int16_t logit = 0;  // of that move in its seat's policy, as a Score
    uint16_t children = 0;
    uint32_t first_child = 0;
    int32_t visits = 0;
    float prior = 0;
    float share = 0;  // of the win
    float lead = 0;   // as a Score
  };

  // The nodes that one simulation went through below the root.
  struct Step {
    Node* node;
    int mover;
  };
  using Path = StackList<Step, kMaxDepth>;

  static constexpr int32_t kMostVisits = 1 << 30;

  // The spare block that a subtree is copied into counts against the limit too.
  explicit SearchTree(int mebibytes) : most_nodes_(mebibytes * kMebibyte / (2 * sizeof(Node))) { clear(); }

  void clear() {
    nodes_.assign(1, Node{});
    root_ = 0;
  }

  // Keeps what it knows of the position at the end of this game, and makes room for a search with these limits.
  void reuse(std::span<const G> history, const Limits& limits) {
    // A root whose moves were restricted must not outlive its search.
    const bool is_restricted = !limits.banned.empty();
    if (std::exchange(was_restricted_, is_restricted) || is_restricted) clear();
    follow(history);
    // A short search after a long one has no time to copy the tree, and learns from what is there.
    constexpr double kVisitsCopiedInMillisecond = 2000;  // in a tenth of that time
    if (limits.movetime > 0 && root().visits > kVisitsCopiedInMillisecond * std::max(limits.movetime, 1.0)) return;
    // Each new node is a move that was scored, and the last simulation may overrun.
    compact(limits.nodes > 0 ? limits.nodes + 2 * G::MoveList::kCapacity : kMostNodes);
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

  void backup(const Path& path, const Outcome& outcome) {
    ++root().visits;
    for (const auto [node, mover] : path) {
      const float weight = 1 / static_cast<float>(++node->visits);
      node->share += weight * (outcome.shares[mover] - node->share);
      node->lead += weight * (static_cast<float>(outcome.leads[mover]) - node->lead);
    }
  }

  // The most visited move is the choice. It leaves the result alone if no simulation has finished.
  void write_to(SearchResult<G>& result, size_t lines) {
    const Node& best = most_visited_child(root());
    if (best.visits == 0) return;
    result.moves.clear();
    for (const Node& child : children(root())) {
      if (child.visits == 0) continue;
      if (&child == &best) result.best = result.moves.size();
      // A few lucky visits must not top the choice.
      result.scores[result.moves.size()] = static_cast<Score>(std::lround(std::min(child.lead, best.lead)));
      result.visits[result.moves.size()] = child.visits;
      result.moves.push_back(child.move);
    }
    result.visited = true;
    write_pvs(result, lines, [&](G::Move first, auto& pv) {
      const Node* node = &*std::ranges::find(children(root()), first, &Node::move);
      for (int ply = 1; node->children > 0 && ply < result.depth; ++ply) {
        node = &most_visited_child(*node);
        if (node->visits == 0) break;
        pv.push_back(node->move);
      }
    });
  }

 private:
  Node& most_visited_child(const Node& node) { return *std::ranges::max_element(children(node), {}, &Node::visits); }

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
  bool was_restricted_ = false;
};

}  // namespace starhop
