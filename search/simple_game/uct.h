#pragma once

#include <cmath>
#include <ranges>
#include <vector>

#include "search/player.h"

namespace starhop {

// Plain Monte Carlo tree search: UCB1 in the tree, and a uniformly random playout from each new node. It needs nothing
// but the rules, so it is the yardstick of a game that has no other.
template <Game G>
class Uct final : public Player<G> {
 public:
  explicit Uct(int playouts) : playouts_(playouts) {}

  const SearchResult<G>& choose(PositionHistory<G>& history, const Limits& limits, Rng& rng) override {
    history.position().legal_moves(result_.moves);
    remove_banned(history.position(), limits, result_.moves);
    nodes_.assign(1, {});
    expand(0, result_.moves, history.position().to_move(), rng);

    const size_t length = history.length();
    for (int playout = 0; playout < playouts_; ++playout) {
      descend(history, rng);
      back_up(play_out(history, rng), history.position().seats());
      history.rewind(length);
    }

    const auto children = std::span(nodes_).subspan(1, result_.moves.size());
    const Node& best =
        std::ranges::max(children, {}, [](const Node& node) { return std::pair(node.visits, node.points); });
    result_.best = std::ranges::find(result_.moves, best.move) - result_.moves.begin();
    return result_;
  }

 private:
  struct Node {
    G::Move move{};
    int mover = kNoSeat;
    int visits = 0;
    float points = 0;  // the mover's
    size_t first_child = 0;
    size_t children = 0;
  };

  // In random order, since those that have no visit are tried first to last.
  void expand(size_t parent, G::MoveList moves, int mover, Rng& rng) {
    rng.shuffle(moves);
    nodes_[parent].first_child = nodes_.size();
    nodes_[parent].children = moves.size();
    for (const auto move : moves) nodes_.push_back({move, mover});
  }

  // To a node with no visit, or to the end of the game.
  void descend(PositionHistory<G>& history, Rng& rng) {
    path_.assign(1, 0);
    do {
      if (nodes_[path_.back()].children == 0) {
        typename G::MoveList moves;
        history.position().legal_moves(moves);
        expand(path_.back(), moves, history.position().to_move(), rng);
      }
      path_.push_back(select(nodes_[path_.back()]));
      history.play(nodes_[path_.back()].move);
    } while (nodes_[path_.back()].visits > 0 && !history.result().over());
  }

  size_t select(const Node& parent) const {
    const float log_visits = std::log(static_cast<float>(parent.visits + 1));
    const auto upper_bound = [&](size_t child) {
      const auto visits = static_cast<float>(nodes_[child].visits);
      return visits == 0 ? HUGE_VALF : nodes_[child].points / visits + std::sqrt(2 * log_visits / visits);
    };
    return std::ranges::max(std::views::iota(parent.first_child, parent.first_child + parent.children), {},
                            upper_bound);
  }

  static Result play_out(PositionHistory<G>& history, Rng& rng) {
    typename G::MoveList moves;
    while (true) {
      if (const Result result = history.result_by(G::kRoundLimit); result.over()) return result;
      history.position().legal_moves(moves);
      history.play(rng.pick(moves));
    }
  }

  void back_up(Result result, int seats) {
    for (const size_t index : path_) {
      Node& node = nodes_[index];
      ++node.visits;
      node.points +=
          result.winner == kNoSeat ? 1 / static_cast<float>(seats) : static_cast<float>(result.winner == node.mover);
    }
  }

  const int playouts_;
  std::vector<Node> nodes_;  // the root is first
  std::vector<size_t> path_;
  SearchResult<G> result_;
};

}  // namespace starhop
