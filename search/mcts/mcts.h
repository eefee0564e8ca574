#pragma once

#include "search/mcts/blend_model.h"
#include "search/mcts/search_tree.h"
#include "search/searches/search_player.h"

namespace starhop {

// Monte Carlo tree search (PUCT) for an evaluator that scores moves, with a share of the win for each seat. Priors come
// from one-ply scores. In a race it models its opponents, and plays every leaf on to the end of the round.
template <Game G, Evaluator<G> E>
class Mcts final : public SearchPlayer<G, E> {
 public:
  Mcts(E evaluator, const SearchSettings& settings)
      : SearchPlayer<G, E>(std::move(evaluator), settings),
        tree_(settings.tree),
        opponents_(Race<G> && settings.habits ? std::make_unique<BlendModel<G, E>>(evaluator_)
                                              : std::make_unique<OpponentModel<G>>()),
        choice_(settings.noise) {}

  void new_game() override {
    tree_.clear();
    opponents_->new_game();
  }

 private:
  using SearchPlayer<G, E>::evaluator_;
  using SearchPlayer<G, E>::root_;
  using SearchPlayer<G, E>::settings_;
  using Tree = SearchTree<G>;
  using Node = Tree::Node;

  static constexpr int kLongestPlayout = SearchPlayer<G, E>::kLongestLookahead - kMaxDepth - 1;

  // One descent from the root.
  struct Simulation {
    PositionHistory<G>& history;
    Budget& budget;
    Rng rng;
    Tree::Path path;
    Result result;
    int plies = 0;
    // What each seat made of its own last move, which a network judges far better than the others' prospects.
    SeatScores latest_scores = [] {
      SeatScores out_of_the_race;
      out_of_the_race.fill(-kLargestEstimate);
      return out_of_the_race;
    }();

    Simulation(PositionHistory<G>& game, Budget& limits, Rng generator)
        : history(game), budget(limits), rng(generator) {}

    const G& position() const { return history.position(); }
    bool may_go_on() const { return !result.over() && plies < budget.deepest(); }

    void play(G::Move move, Score score) {
      latest_scores[position().to_move()] = score;
      history.play(move);
      ++plies;
      result = history.result();
    }
  };

  void search_root(PositionHistory<G>& history, Budget& budget, Rng& rng) override {
    budget.require_effort_limit();
    root_seat_ = history.position().to_move();
    opponents_->observe(history.positions());
    tree_.reuse(history.positions(), budget.limits());
    Node& root = tree_.root();
    if (root.children == 0) expand(root, history.position(), root_.moves, root_.scores, 2);

    const size_t length = history.length();
    const uint64_t seed = rng.next();
    for (int simulations = 0; !budget.spent(simulations) && root.visits < Tree::kMostVisits; ++simulations) {
      Node& child = select_by_puct(root, history.position().seats());
      // Common random numbers: each move's nth visit meets the same ones, so luck does not decide between them.
      Simulation simulation(history, budget, Rng(seed, child.visits));
      descend(&child, simulation);
      tree_.backup(simulation.path, evaluate_leaf(simulation));
      root_.depth = std::max(root_.depth, simulation.plies);
      history.rewind(length);
    }
    tree_.write_to(root_, budget.limits().lines);
  }

  // Selects and expands down to a leaf.
  void descend(Node* node, Simulation& simulation) {
    while (true) {
      simulation.path.push_back({node, simulation.position().to_move()});
      simulation.play(node->move, node->score);
      simulation.budget.count(1);
      // A node is expanded on its second visit, since most never have one.
      if (node->visits == 0 || !simulation.may_go_on()) return;
      if (node->children == 0) {
        score_all_moves(evaluator_, simulation);
        expand(*node, simulation.position(), moves_, scores_, 1);
        if (node->children == 0) return;  // the tree is full
      }
      const bool samples = simulation.rng.unit() < opponents_->sampling_rate(simulation.position().to_move());
      node = samples ? &select_by_policy(*node, simulation.rng) : &select_by_puct(*node, simulation.position().seats());
    }
  }

  Node& select_by_policy(const Node& node, Rng& rng) {
    const std::span<Node> children = tree_.children(node);
    moves_.resize(children.size());
    for (size_t i = 0; i < children.size(); ++i) {
      moves_[i] = children[i].move;
      logits_[i] = children[i].logit;
    }
    return children[choice_.draw<G>(moves_, logits_, rng.next())];
  }

  // The children are in order of their priors.
  Node& select_by_puct(const Node& node, int seats) {
    const std::span<Node> children = tree_.children(node);
    const Node& first = children[0];
    if (first.visits == 0) return children[0];
    const Utility utility(first.share);
    const float first_q = utility(first.share, first.lead);
    // Shares are smaller with more seats, and so are the gaps between them.
    const auto exploration = static_cast<float>(settings_.exploration * std::sqrt(node.visits + 1) / (2 * seats));

    Node* best = nullptr;
    float best_puct_score = -HUGE_VALF;
    for (Node& child : children) {
      // First play urgency: an untried move is as good as the first looks so far, less the gap in their scores.
      const float q = child.visits > 0 ? utility(child.share, child.lead)
                                       : first_q + utility.slope() * static_cast<float>(child.score - first.score);
      const float exploration_term = exploration * child.prior / static_cast<float>(1 + child.visits);
      const float puct_score = q + exploration_term;
      best = puct_score > best_puct_score ? &child : best;
      best_puct_score = std::max(best_puct_score, puct_score);
    }
    return *best;
  }

  // Adds the mover's likeliest moves, so many times `width` of them.
  void expand(Node& node, const G& position, const G::MoveList& moves, const MoveScores<G>& scores, int widths) {
    constexpr float kPriorTemperature = 0.4F * kScoreUnit;
    constexpr float kUniformPart = 0.03F;  // so that no move is ruled out for ever
    const size_t count = this->moves_to_try(moves.size(), widths);
    const std::span<Node> children = tree_.add_children(node, count);
    if (children.empty()) return;

    opponents_->policy(position, moves, scores, logits_);
    std::array<uint16_t, G::MoveList::kCapacity> order;
    rank_best({logits_.data(), moves.size()}, {order.data(), count});
    MoveScores<G> kept_logits;
    for (size_t i = 0; i < count; ++i) {
      kept_logits[i] = logits_[order[i]];
      children[i] = {moves[order[i]], static_cast<int16_t>(scores[order[i]]), static_cast<int16_t>(kept_logits[i])};
    }
    std::array<float, G::MoveList::kCapacity> priors;
    softmax({kept_logits.data(), count}, kPriorTemperature, priors.data());
    for (size_t i = 0; i < count; ++i)
      children[i].prior = (1 - kUniformPart) * priors[i] + kUniformPart / static_cast<float>(count);
  }

  Outcome evaluate_leaf(Simulation& simulation) {
    const bool has_ended_round = Race<G> && settings_.leaves == Leaves::kRound && finish_round(simulation);
    const Result& result = simulation.result;
    Outcome outcome;
    // A race is won by some margin, which the evaluator can judge.
    if (result.over() && (!Race<G> || result.winner == kNoSeat)) {
      outcome.leads = decisive_leads(result);
    } else {
      outcome.leads =
          has_ended_round && !result.over() ? simulation.latest_scores : evaluator_.values(simulation.position());
    }
    const bool plays_out = settings_.leaves == Leaves::kPlayouts && !result.over();
    if (plays_out) play_out(simulation);
    outcome.set_shares(result, plays_out ? evaluator_.values(simulation.position()) : outcome.leads,
                       simulation.position().seats());
    return outcome;
  }

  // Plays on until the root's seat has moved again, so that all leaves are judged at the same point of a round.
  // Returns false if it is cut short.
  bool finish_round(Simulation& simulation) {
    do {
      if (!simulation.may_go_on()) return false;
      score_all_moves(evaluator_, simulation);
      uint16_t chosen = 0;
      if (simulation.position().to_move() == root_seat_) {
        rank_best({scores_.data(), moves_.size()}, {&chosen, 1});
      } else {
        opponents_->policy(simulation.position(), moves_, scores_, logits_);
        chosen = choice_.draw<G>(moves_, logits_, simulation.rng.next());
      }
      simulation.play(moves_[chosen], scores_[chosen]);
    } while (simulation.position().last_mover() != root_seat_);
    return true;
  }

  void play_out(Simulation& simulation) {
    for (int ply = 0; ply < kLongestPlayout && !simulation.result.over(); ++ply) {
      score_all_moves(hand_evaluator_, simulation);
      simulation.history.play(moves_[choice_.draw<G>(moves_, scores_, simulation.rng.next())]);
      simulation.result = simulation.history.result();
    }
  }

  // Fills `moves_` and `scores_` for the seat to move.
  template <Evaluator<G> Scorer>
  void score_all_moves(Scorer& scorer, Simulation& simulation) {
    this->list_moves(simulation.position(), moves_);
    score_moves(simulation.history, scorer, moves_, simulation.position().to_move(), 0, scores_);
    simulation.budget.count(moves_.size());
  }

  Tree tree_;
  std::unique_ptr<OpponentModel<G>> opponents_;
  const NoisyChoice choice_;
  GameTraits<G>::HandEvaluator hand_evaluator_;
  int root_seat_ = kNoSeat;
  G::MoveList moves_;
  MoveScores<G> scores_;
  MoveScores<G> logits_;
};

}  // namespace starhop
