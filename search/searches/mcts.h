#pragma once

#include "search/searches/noisy_choice.h"
#include "search/searches/search_player.h"
#include "search/searches/search_tree.h"

namespace starhop {

// Monte Carlo tree search (PUCT) with a share of the win for each seat. Priors come from one-ply scores.
template <Game G, Evaluator<G> E>
class Mcts final : public SearchPlayer<G, E> {
 public:
  Mcts(E evaluator, const SearchSettings& settings)
      : SearchPlayer<G, E>(std::move(evaluator), settings), tree_(settings.hash), choice_(settings.noise) {}

  void new_game() override { tree_.clear(); }

 private:
  using SearchPlayer<G, E>::root_;
  using Node = SearchTree<G>::Node;
  using Shares = std::array<float, kMaxSeats>;

  // The differences in score that make a move, or a seat's win, e times as likely as another.
  static constexpr float kPriorScale = 0.5F * kScoreUnit;
  static constexpr float kWinScale = 2.0F * kScoreUnit;
  static constexpr int kLongestPlayout = SearchPlayer<G, E>::kLongestLookahead - kMaxDepth - 1;
  static constexpr int32_t kMostVisits = 1 << 30;

  void look_ahead(Line<G>& line, Budget& budget, Rng& rng) override {
    budget.require_effort_limit();
    if (budget.bans_moves()) tree_.clear();
    tree_.move_root_to(line.position());
    Node& root = tree_.root();
    if (root.children == 0) add_children(root, line.position(), root_.moves, root_.scores);
    const size_t length = line.length();
    while (!budget.spent() && root.visits < kMostVisits) {
      simulate(root, line, budget, rng, 0);
      ++root.visits;
      line.rewind(length);
    }
    if (root.visits > 0) report(root, line.position().seats());
  }

  Shares simulate(Node& node, Line<G>& line, Budget& budget, Rng& rng, int ply) {
    const int mover = line.position().to_move();
    Node& child = select(node, line.position().seats());
    line.play(child.move);
    budget.count(1);
    root_.depth = std::max(root_.depth, ply + 1);

    const Result result = line.result();
    // A node gets children on its second visit, since most never have one.
    const bool go_on = !result.over() && child.visits > 0 && ply + 1 < budget.deepest();
    if (go_on && child.children == 0) expand(child, line, budget);
    const Shares shares = go_on && child.children > 0 ? simulate(child, line, budget, rng, ply + 1)
                                                      : judge_leaf(line, result, budget, rng);
    ++child.visits;
    child.total += shares[mover];
    return shares;
  }

  Node& select(const Node& node, int seats) {
    const std::span<Node> children = tree_.children(node);
    // An untried move is taken to be as good as the first, and best, looks so far.
    const double untried = children[0].visits > 0 ? children[0].total / children[0].visits : 0;
    const double curiosity = this->settings_.exploration * std::sqrt(node.visits + 1.0) / seats;
    return *std::ranges::max_element(children, {}, [&](const Node& child) {
      return (child.visits > 0 ? child.total / child.visits : untried) + curiosity * child.prior / (1 + child.visits);
    });
  }

  void expand(Node& node, Line<G>& line, Budget& budget) {
    this->list_moves(line.position(), moves_);
    score_moves(line, this->evaluator_, moves_, line.position().to_move(), 0, scores_);
    budget.count(moves_.size());
    add_children(node, line.position(), moves_, scores_);
  }

  void add_children(Node& node, const G& position, const G::MoveList& moves, const MoveScores<G>& scores) {
    constexpr float kUniformPart = 0.1F;  // so that no move is ruled out for ever
    StackList<Ranked<G>, G::MoveList::kCapacity> options;
    for (size_t i = 0; i < moves.size(); ++i) options.push_back({scores[i], moves[i]});
    const std::span<Node> children = tree_.add_children(node, position, this->breadth(moves.size()));
    if (children.empty()) return;
    MoveScores<G> kept;
    for (size_t i = 0; i < children.size(); ++i) {
      const Ranked<G> option = take_next_best(options, i);
      children[i].move = option.move;
      kept[i] = option.score;
    }
    std::array<float, G::MoveList::kCapacity> priors;
    to_shares({kept.data(), children.size()}, kPriorScale, priors.data());
    for (size_t i = 0; i < children.size(); ++i)
      children[i].prior = std::lerp(priors[i], 1 / static_cast<float>(children.size()), kUniformPart);
  }

  Shares judge_leaf(Line<G>& line, Result result, Budget& budget, Rng& rng) {
    const int playout = this->settings_.leaves == Leaves::kPlayouts ? kLongestPlayout : 0;
    for (int ply = 0; ply < playout && !result.over(); ++ply) {
      this->list_moves(line.position(), moves_);
      score_moves(line, hand_, moves_, line.position().to_move(), 0, scores_);
      budget.count(moves_.size());
      line.play(choice_.draw<G>(moves_, scores_, rng.next()));
      result = line.result();
    }
    const size_t seats = line.position().seats();
    Shares shares{};
    if (result.winner != kNoSeat) {
      shares[result.winner] = 1;
    } else {
      const SeatScores values = result.over() ? SeatScores{} : this->evaluator_.values(line.position());
      to_shares({values.data(), seats}, kWinScale, shares.data());
    }
    return shares;
  }

  Node& most_visited(const Node& node) { return *std::ranges::max_element(tree_.children(node), {}, &Node::visits); }

  void report(const Node& root, int seats) {
    root_.moves.clear();
    for (const Node& child : tree_.children(root)) {
      if (child.visits == 0) continue;
      if (&child == &most_visited(root)) root_.best = root_.moves.size();
      // The lead that would give this share if the other seats were level.
      const double share = std::clamp(child.total / child.visits, 1e-4, 1 - 1e-4);
      const double lead = kWinScale * std::log(share * (seats - 1) / (1 - share)) * (seats - 1) / seats;
      root_.scores[root_.moves.size()] = static_cast<Score>(lead);
      root_.visits[root_.moves.size()] = child.visits;
      root_.moves.push_back(child.move);
    }
    root_.visited = true;
    for (const Node* node = &most_visited(root); node->children > 0 && std::ssize(root_.expected) + 1 < root_.depth;) {
      node = &most_visited(*node);
      root_.expected.push_back(node->move);
    }
  }

  SearchTree<G> tree_;
  const NoisyChoice choice_;
  Knowledge<G>::HandEvaluator hand_;
  G::MoveList moves_;
  MoveScores<G> scores_;
};

}  // namespace starhop
