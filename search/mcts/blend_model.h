#pragma once

#include <numeric>

#include "search/mcts/opponent_model.h"

namespace starhop {

// Takes each seat to follow a blend of the player's own evaluation and simple progress. The weight of the evaluation in
// each seat's blend is inferred from its moves by Bayes' rule.
template <Game G, Evaluator<G> E>
class BlendModel final : public OpponentModel<G> {
 public:
  // The evaluator must outlive this.
  explicit BlendModel(E& evaluator) : evaluator_(evaluator) { weights_.fill(kFullWeight); }

  void new_game() override { seen_ply_ = kNever; }

  void observe(std::span<const G> positions) override {
    const G& now = positions.back();
    auto next = std::ranges::find(positions, seen_ply_, &G::ply);
    if (next == positions.end() || next->hash() != seen_hash_) {
      log_likelihoods_ = {};
      next = positions.begin();
    }
    for (; next + 1 != positions.end(); ++next)
      if (const auto move = move_between(next[0], next[1])) update_likelihoods(*next, *move);
    seen_ply_ = now.ply();
    seen_hash_ = now.hash();

    for (int seat = 0; seat < now.seats(); ++seat) {
      std::array<float, kHypotheses.size()> posterior;
      softmax(log_likelihoods_[seat], kScoreUnit, posterior.data());
      weights_[seat] = std::lround(std::inner_product(posterior.begin(), posterior.end(), kHypotheses.begin(), 0.0F));
    }
    weights_[now.to_move()] = kFullWeight;
  }

  void policy(const G& position, const G::MoveList& moves, const MoveScores<G>& scores,
              MoveScores<G>& logits) const override {
    blend(weights_[position.to_move()], position, moves, scores, logits);
  }

  // A seat that agrees with the evaluation is expected to search too.
  float sampling_rate(int seat) const override {
    constexpr float kWeightOfSearcher = 0.6F * kFullWeight;
    return std::clamp(2 - 2 * static_cast<float>(weights_[seat]) / kWeightOfSearcher, 0.0F, 1.0F);
  }

 private:
  static constexpr int kWeightBits = 6;
  static constexpr int kFullWeight = 1 << kWeightBits;
  static constexpr std::array kHypotheses = {0, kFullWeight / 4, kFullWeight / 2, 3 * kFullWeight / 4, kFullWeight};
  static constexpr int kNever = -1;

  static void blend(int weight, const G& position, const G::MoveList& moves, const MoveScores<G>& scores,
                    MoveScores<G>& logits) {
    if (weight == kFullWeight) {
      std::copy_n(scores.begin(), moves.size(), logits.begin());
      return;
    }
    GameTraits<G>::HandEvaluator::rank_moves(position, moves, logits);
    for (size_t i = 0; i < moves.size(); ++i) {
      const Score blended = (weight * scores[i] + (kFullWeight - weight) * logits[i]) >> kWeightBits;
      logits[i] = is_estimate(scores[i]) ? blended : scores[i];
    }
  }

  void update_likelihoods(const G& position, G::Move played) {
    constexpr float kTemperature = 0.15F * kScoreUnit;
    constexpr float kEpsilon = 0.05F;  // the chance of any move at all, so that one oddity settles nothing
    typename G::MoveList moves;
    MoveScores<G> scores;
    position.legal_moves(moves);
    evaluator_.score_moves(position, moves, position.to_move(), scores);
    const size_t index = std::ranges::find(moves, played) - moves.begin();
    for (size_t i = 0; i < kHypotheses.size(); ++i) {
      MoveScores<G> logits;
      std::array<float, G::MoveList::kCapacity> probabilities;
      blend(kHypotheses[i], position, moves, scores, logits);
      softmax({logits.data(), moves.size()}, kTemperature, probabilities.data());
      const float likelihood = std::lerp(probabilities[index], 1 / static_cast<float>(moves.size()), kEpsilon);
      log_likelihoods_[position.to_move()][i] += static_cast<Score>(kScoreUnit * std::log(likelihood));
    }
  }

  E& evaluator_;
  std::array<std::array<Score, kHypotheses.size()>, kMaxSeats> log_likelihoods_{};
  std::array<int, kMaxSeats> weights_;
  int seen_ply_ = kNever;
  uint64_t seen_hash_ = 0;
};

}  // namespace starhop
