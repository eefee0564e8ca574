#pragma once

#include "search/searches/habits.h"
#include "search/searches/search_player.h"
#include "search/searches/search_tree.h"

namespace starhop {

// Monte Carlo tree search (PUCT) with a share of the win for each seat. Priors come from one-ply scores. In a race it
// expects each opponent to keep to its habits, and plays every leaf on to the end of the round.
template <Game G, Evaluator<G> E>
class Mcts final : public SearchPlayer<G, E> {
 public:
  Mcts(E evaluator, const SearchSettings& settings)
      : SearchPlayer<G, E>(std::move(evaluator), settings), tree_(settings.tree), choice_(settings.noise) {}

  void new_game() override {
    tree_.clear();
    habits_.forget();
  }

 private:
  using SearchPlayer<G, E>::evaluator_;
  using SearchPlayer<G, E>::root_;
  using SearchPlayer<G, E>::settings_;
  using Node = SearchTree<G>::Node;

  // What a simulation comes to for each seat. The search maximises the share of the win, and reports the lead.
  struct Outcome {
    std::array<float, kMaxSeats> shares{};
    SeatScores leads{};
  };

  // The differences in score that make a move, or a seat's win, e times as likely as another.
  static constexpr float kPriorScale = 0.4F * kScoreUnit;
  static constexpr float kWinScale = 4.0F * kScoreUnit;
  static constexpr int kLongestPlayout = SearchPlayer<G, E>::kLongestLookahead - kMaxDepth - 1;
  static constexpr int32_t kMostVisits = 1 << 30;

  // One descent from the root.
  struct Simulation {
    PositionHistory<G>& history;
    Budget& budget;
    Rng rng;
    int plies = 0;
    // What each seat made of its own last move, which a network judges far better than the others' prospects.
    SeatScores latest = [] {
      SeatScores out_of_the_race;
      out_of_the_race.fill(-kLargestEstimate);
      return out_of_the_race;
    }();

    Result play(G::Move move, Score score) {
      latest[history.position().to_move()] = score;
      history.play(move);
      ++plies;
      return history.result();
    }
    bool may_go_on(Result result) const { return !result.over() && plies < budget.deepest(); }
  };

  void look_ahead(PositionHistory<G>& history, Budget& budget, Rng& rng) override {
    budget.require_effort_limit();
    seat_ = history.position().to_move();
    if (Race<G> && settings_.habits) habits_.observe(history.positions(), evaluator_);
    reuse_tree(history, budget);
    Node& root = tree_.root();
    if (root.children == 0) add_children(root, history.position(), root_.moves, root_.scores, 2);
    const size_t length = history.length();
    const uint64_t seed = rng.next();
    while (!budget.spent() && root.visits < kMostVisits) {
      Node& child = most_promising(root, history.position().seats());
      // Each move's nth visit meets the same random numbers, so luck does not decide between them.
      Simulation simulation{history, budget, Rng(seed, child.visits)};
      visit(child, simulation);
      ++root.visits;
      root_.depth = std::max(root_.depth, simulation.plies);
      history.rewind(length);
    }
    if (most_visited(root).visits > 0) report(root);
  }

  void reuse_tree(const PositionHistory<G>& history, const Budget& budget) {
    const Limits& limits = budget.limits();
    // A root whose moves were restricted must not outlive its search.
    const bool is_restricted = !limits.banned.empty();
    if (std::exchange(was_restricted_, is_restricted) || is_restricted) tree_.clear();
    tree_.follow(history.positions());

    // A short search after a long one has no time to copy the tree, and learns from what is there.
    constexpr double kVisitsCopiedInMillisecond = 2000;  // in a tenth of that time
    if (limits.movetime > 0 && tree_.root().visits > kVisitsCopiedInMillisecond * std::max(limits.movetime, 1.0))
      return;
    // Each new node is a move that was scored, and the last simulation may overrun.
    tree_.compact(limits.nodes > 0 ? limits.nodes + 2 * G::MoveList::kCapacity : kMostNodes);
  }

  Outcome visit(Node& node, Simulation& simulation) {
    const int mover = simulation.history.position().to_move();
    const Result result = simulation.play(node.move, node.score);
    simulation.budget.count(1);
    // A node gets children on its second visit, since most never have one.
    const bool go_on = node.visits > 0 && simulation.may_go_on(result);
    if (go_on && node.children == 0) {
      score_options(evaluator_, simulation);
      add_children(node, simulation.history.position(), moves_, scores_, 1);
    }
    const Outcome outcome =
        go_on && node.children > 0 ? visit(select(node, simulation), simulation) : judge_leaf(result, simulation);
    node.add_visit(outcome.shares[mover], outcome.leads[mover]);
    return outcome;
  }

  Node& select(const Node& node, Simulation& simulation) {
    const G& position = simulation.history.position();
    if (simulation.rng.unit() >= habits_.carelessness(position.to_move()))
      return most_promising(node, position.seats());
    const std::span<Node> children = tree_.children(node);
    moves_.resize(children.size());
    for (size_t i = 0; i < children.size(); ++i) {
      moves_[i] = children[i].move;
      appeals_[i] = children[i].appeal;
    }
    return children[choice_.draw<G>(moves_, appeals_, simulation.rng.next())];
  }

  Node& most_promising(const Node& node, int seats) {
    const std::span<Node> children = tree_.children(node);
    const Node& first = children[0];
    if (first.visits == 0) return children[0];
    // Where the win is all but settled the share barely moves, so the lead makes up its slope.
    constexpr float kLeastSlope = 0.02F / kScoreUnit;
    const float share_slope = first.share * (1 - first.share) / kWinScale;
    const float lead_weight = std::max(kLeastSlope - share_slope, 0.0F);
    const auto utility = [&](const Node& child) { return child.share + lead_weight * child.lead; };
    // An untried move is taken to be as good as the first looks so far, less the gap in their scores.
    const float first_utility = utility(first);
    const float slope = share_slope + lead_weight;
    const auto curiosity = static_cast<float>(settings_.exploration * std::sqrt(node.visits + 1) / (2 * seats));
    Node* best = nullptr;
    float top = -HUGE_VALF;
    for (Node& child : children) {
      const float mean =
          child.visits > 0 ? utility(child) : first_utility + slope * static_cast<float>(child.score - first.score);
      const float promise = mean + curiosity * child.prior / static_cast<float>(1 + child.visits);
      best = promise > top ? &child : best;
      top = std::max(top, promise);
    }
    return *best;
  }

  // Fills `moves_` and `scores_` for the seat to move.
  template <Evaluator<G> Judge>
  void score_options(Judge& judge, Simulation& simulation) {
    const G& position = simulation.history.position();
    this->list_moves(position, moves_);
    score_moves(simulation.history, judge, moves_, position.to_move(), 0, scores_);
    simulation.budget.count(moves_.size());
  }

  void add_children(Node& node, const G& position, const G::MoveList& moves, const MoveScores<G>& scores, int widths) {
    constexpr float kUniformPart = 0.03F;  // so that no move is ruled out for ever
    const size_t count = this->breadth(moves.size(), widths);
    const std::span<Node> children = tree_.add_children(node, count);
    if (children.empty()) return;
    habits_.appeal(position, moves, scores, appeals_);
    std::array<uint16_t, G::MoveList::kCapacity> order;
    rank_best({appeals_.data(), moves.size()}, {order.data(), count});
    MoveScores<G> kept;
    for (size_t i = 0; i < count; ++i) {
      kept[i] = appeals_[order[i]];
      children[i] = {moves[order[i]], static_cast<int16_t>(scores[order[i]]), static_cast<int16_t>(kept[i])};
    }
    std::array<float, G::MoveList::kCapacity> priors;
    softmax({kept.data(), count}, kPriorScale, priors.data());
    for (size_t i = 0; i < count; ++i)
      children[i].prior = (1 - kUniformPart) * priors[i] + kUniformPart / static_cast<float>(count);
  }

  Outcome judge_leaf(Result result, Simulation& simulation) {
    const bool ends_round = Race<G> && settings_.leaves == Leaves::kRound && finish_round(result, simulation);
    const int seats = simulation.history.position().seats();
    Outcome outcome;
    outcome.leads = result.over() ? final_leads(result, simulation.history.position())
                    : ends_round  ? simulation.latest
                                  : evaluator_.values(simulation.history.position());
    SeatScores values = outcome.leads;
    if (settings_.leaves == Leaves::kPlayouts && !result.over()) {
      play_out(result, simulation);
      values = evaluator_.values(simulation.history.position());
    }
    if (result.winner != kNoSeat) {
      outcome.shares[result.winner] = 1;
    } else {
      if (result.over()) values = {};
      softmax(std::span(values).first(seats), kWinScale, outcome.shares.data());
    }
    return outcome;
  }

  // A race is won by some margin. In other games a win counts as a lead that leaves no doubt.
  SeatScores final_leads(Result result, const G& position) {
    constexpr Score kDecisiveLead = 20 * kScoreUnit;
    if (result.winner == kNoSeat) return {};
    if (Race<G>) return evaluator_.values(position);
    SeatScores leads;
    leads.fill(-kDecisiveLead);
    leads[result.winner] = kDecisiveLead;
    return leads;
  }

  // Plays on until the root's seat has moved again, so that all leaves are judged at the same point of a round.
  // Returns false if it is cut short.
  bool finish_round(Result& result, Simulation& simulation) {
    do {
      if (!simulation.may_go_on(result)) return false;
      const G& position = simulation.history.position();
      score_options(evaluator_, simulation);
      uint16_t chosen = 0;
      if (position.to_move() == seat_) {
        rank_best({scores_.data(), moves_.size()}, {&chosen, 1});
      } else {
        habits_.appeal(position, moves_, scores_, appeals_);
        chosen = choice_.draw<G>(moves_, appeals_, simulation.rng.next());
      }
      result = simulation.play(moves_[chosen], scores_[chosen]);
    } while (simulation.history.position().last_mover() != seat_);
    return true;
  }

  void play_out(Result& result, Simulation& simulation) {
    for (int ply = 0; ply < kLongestPlayout && !result.over(); ++ply) {
      score_options(hand_, simulation);
      simulation.history.play(moves_[choice_.draw<G>(moves_, scores_, simulation.rng.next())]);
      result = simulation.history.result();
    }
  }

  Node& most_visited(const Node& node) { return *std::ranges::max_element(tree_.children(node), {}, &Node::visits); }

  void report(const Node& root) {
    const Node& best = most_visited(root);
    root_.moves.clear();
    for (const Node& child : tree_.children(root)) {
      if (child.visits == 0) continue;
      if (&child == &best) root_.best = root_.moves.size();
      // A few lucky visits must not top the choice.
      root_.scores[root_.moves.size()] = static_cast<Score>(std::lround(std::min(child.lead, best.lead)));
      root_.visits[root_.moves.size()] = child.visits;
      root_.moves.push_back(child.move);
    }
    root_.visited = true;
    for (const Node* node = &best; node->children > 0 && std::ssize(root_.pv) + 1 < root_.depth;) {
      node = &most_visited(*node);
      if (node->visits == 0) break;
      root_.pv.push_back(node->move);
    }
  }

  SearchTree<G> tree_;
  Habits<G> habits_;
  const NoisyChoice choice_;
  GameTraits<G>::HandEvaluator hand_;
  int seat_ = kNoSeat;
  bool was_restricted_ = false;
  G::MoveList moves_;
  MoveScores<G> scores_;
  MoveScores<G> appeals_;
};

}  // namespace starhop
