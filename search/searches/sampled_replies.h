#pragma once

#include <bit>

#include "search/searches/search_player.h"

namespace starhop {

// With three seats or more the board changes too much between turns for one predicted line to mean much. This search
// plays each candidate on for a few rounds against many sampled replies, and takes the best mean. Every candidate meets
// the same random numbers, and the worse half is dropped again and again (successive halving).
template <Game G, Evaluator<G> E>
class SampledReplies final : public SearchPlayer<G, E> {
 public:
  SampledReplies(E evaluator, const SearchSettings& settings)
      : SearchPlayer<G, E>(std::move(evaluator), settings), choice_(settings.noise) {}

 private:
  using SearchPlayer<G, E>::settings_;
  using SearchPlayer<G, E>::root_;

  static constexpr int kMostSamples = 1 << 30;

  // More samples alone soon stop helping, so a larger budget also looks wider and farther.
  struct Scope {
    double nodes;  // up to
    int candidates;
    int rounds;
  };
  static constexpr std::array<Scope, 5> kScopes = {
      {{15e3, 10, 1}, {150e3, 20, 2}, {1.5e6, 28, 3}, {15e6, 40, 4}, {HUGE_VAL, 64, 6}}};

  struct Candidate {
    size_t index;
    int64_t total;
    Score latest;
  };

  void search_root(PositionHistory<G>& history, Budget& budget, Rng& rng) override {
    const int seats = history.position().seats();
    budget.require_effort_limit();
    const Scope scope =
        *std::ranges::find_if(kScopes, [&](const Scope& one) { return budget.expected_nodes() < one.nodes; });
    const int rounds = std::min(settings_.rounds > 0 ? settings_.rounds : scope.rounds, (budget.deepest() - 1) / seats);
    if (rounds == 0) return;
    root_.keep_best(settings_.candidates > 0 ? settings_.candidates : scope.candidates);

    StackList<Candidate, G::MoveList::kCapacity> alive;
    // The one-ply score counts as a sample, which steadies the mean when there is time for only a few.
    for (size_t i = 0; i < root_.moves.size(); ++i) alive.push_back({i, root_.scores[i]});

    const int phases = std::max<int>(1, std::bit_width(alive.size() - 1));
    int samples = 0;
    for (int phase = 1; phase <= phases; ++phase) {
      do {
        if (!sample_all(history, budget, alive, rounds, rng.next())) break;
        ++samples;
      } while (budget.used() * phases < phase && samples < kMostSamples);
      if (samples == 0) return;
      std::ranges::sort(alive, {}, [](const Candidate& one) { return std::pair(-one.total, one.index); });
      for (const Candidate& candidate : alive) {
        root_.scores[candidate.index] = static_cast<Score>(candidate.total / (samples + 1));
        root_.visits[candidate.index] = samples;
      }
      alive.resize((alive.size() + 1) / 2);
    }
    root_.best = alive[0].index;
    // The means hold stakes, and replies that are weaker than the player's own.
    this->anchor_scores(history.position());
    root_.visited = true;
    root_.depth = 1 + rounds * seats;
  }

  // One more sample for every candidate, or for none if the budget runs out first.
  bool sample_all(PositionHistory<G>& history, Budget& budget, std::span<Candidate> alive, int rounds, uint64_t seed) {
    const size_t length = history.length();
    for (Candidate& candidate : alive) {
      if (budget.spent()) return false;
      candidate.latest = play_on(history, budget, root_.moves[candidate.index], rounds, Rng(seed));
      history.rewind(length);
    }
    for (Candidate& candidate : alive) candidate.total += candidate.latest;
    return true;
  }

  Score play_on(PositionHistory<G>& history, Budget& budget, G::Move move, int rounds, Rng rng) {
    const int seat = history.position().to_move();
    double earlier = 0;
    double weight = 1;
    Score value = 0;
    for (int round = 1;; ++round) {
      history.play(move);
      Result result = history.result();
      while (!result.over() && history.position().to_move() != seat) {
        history.play(sample_reply(history.position(), budget, rng));
        result = history.result();
      }
      if (result.over()) {
        value = final_value(history.position(), result, seat);
        break;
      }
      this->list_moves(history.position(), moves_);
      score_moves(history, this->evaluator_, moves_, seat, 0, scores_);
      budget.count(moves_.size());
      const size_t best = std::max_element(scores_.begin(), scores_.begin() + moves_.size()) - scores_.begin();
      move = moves_[best];
      value = scores_[best];
      if (!is_estimate(value)) continue;
      if (round >= rounds) break;
      earlier += weight * settings_.blend * value;
      weight *= 1 - settings_.blend;
    }
    return static_cast<Score>(earlier + weight * value);
  }

  // Nothing is known of the opponents, so some replies are chosen as this player would and some by simple progress.
  G::Move sample_reply(const G& position, Budget& budget, Rng& rng) {
    this->list_moves(position, moves_);
    if (rng.unit() < settings_.quick_replies) {
      GameTraits<G>::HandEvaluator::rank_moves(position, moves_, scores_);
    } else {
      this->evaluator_.score_moves(position, moves_, position.to_move(), scores_);
    }
    budget.count(moves_.size());
    return moves_[choice_.draw<G>(moves_, scores_, rng.next())];
  }

  // A mean needs wins and losses on the scale of the estimates, so they are the estimate with a stake won or lost.
  Score final_value(const G& position, Result result, int seat) {
    if (result.winner == kNoSeat) return 0;
    const Score estimate = this->evaluator_.values(position)[seat];
    const auto stake = static_cast<Score>(settings_.stake * kScoreUnit);
    return std::clamp(result.winner == seat ? estimate + stake : estimate - stake, -kLargestEstimate, kLargestEstimate);
  }

  const NoisyChoice choice_;
  G::MoveList moves_;
  MoveScores<G> scores_;
};

}  // namespace starhop
