#pragma once

#include <numeric>

#include "search/evaluator.h"

namespace starhop {

// What the game so far shows of how each seat chooses. A seat is taken to follow a blend of the player's own evaluation
// and simple progress, and the blend is inferred by Bayes' rule from its moves.
template <Game G>
class Habits {
 public:
  Habits() { insight_.fill(kFullInsight); }

  void forget() { seen_ply_ = kNever; }

  // Takes in the moves that it has not seen. The seat to move is the player's own.
  template <Evaluator<G> E>
  void observe(std::span<const G> history, E& evaluator) {
    const G& now = history.back();
    auto next = std::ranges::find(history, seen_ply_, &G::ply);
    if (next == history.end() || next->hash() != seen_hash_) {
      evidence_ = {};
      next = history.begin();
    }
    for (; next + 1 != history.end(); ++next)
      if (const auto move = move_between(next[0], next[1])) weigh(*next, *move, evaluator);
    seen_ply_ = now.ply();
    seen_hash_ = now.hash();

    for (int seat = 0; seat < now.seats(); ++seat) {
      std::array<float, kBlends.size()> chances;
      softmax(evidence_[seat], kScoreUnit, chances.data());
      insight_[seat] = std::lround(std::inner_product(chances.begin(), chances.end(), kBlends.begin(), 0.0F));
    }
    insight_[now.to_move()] = kFullInsight;
  }

  // How much the mover will like each move, given what the evaluator makes of them.
  void appeal(const G& position, const G::MoveList& moves, const MoveScores<G>& scores, MoveScores<G>& appeals) const {
    blend(insight_[position.to_move()], position, moves, scores, appeals);
  }

  // From 0 to 1: how often the seat just follows its habit. The rest of the time it finds what a search finds.
  float carelessness(int seat) const {
    constexpr float kCareful = 0.6F * kFullInsight;
    return std::clamp(2 - 2 * static_cast<float>(insight_[seat]) / kCareful, 0.0F, 1.0F);
  }

 private:
  static constexpr int kInsightBits = 6;
  static constexpr int kFullInsight = 1 << kInsightBits;
  static constexpr std::array kBlends = {0, kFullInsight / 4, kFullInsight / 2, 3 * kFullInsight / 4, kFullInsight};
  static constexpr int kNever = -1;

  static void blend(int insight, const G& position, const G::MoveList& moves, const MoveScores<G>& scores,
                    MoveScores<G>& appeals) {
    if (insight == kFullInsight) {
      std::copy_n(scores.begin(), moves.size(), appeals.begin());
      return;
    }
    GameTraits<G>::HandEvaluator::rank_moves(position, moves, appeals);
    for (size_t i = 0; i < moves.size(); ++i) {
      const Score blended = (insight * scores[i] + (kFullInsight - insight) * appeals[i]) >> kInsightBits;
      appeals[i] = is_estimate(scores[i]) ? blended : scores[i];
    }
  }

  template <Evaluator<G> E>
  void weigh(const G& position, G::Move played, E& evaluator) {
    constexpr float kTemperature = 0.15F * kScoreUnit;
    constexpr float kWhim = 0.05F;  // the chance of any move at all, so that one oddity settles nothing
    typename G::MoveList moves;
    MoveScores<G> scores;
    position.legal_moves(moves);
    evaluator.score_moves(position, moves, position.to_move(), scores);
    const size_t index = std::ranges::find(moves, played) - moves.begin();
    for (size_t i = 0; i < kBlends.size(); ++i) {
      MoveScores<G> appeals;
      std::array<float, G::MoveList::kCapacity> chances;
      blend(kBlends[i], position, moves, scores, appeals);
      softmax({appeals.data(), moves.size()}, kTemperature, chances.data());
      const float chance = std::lerp(chances[index], 1 / static_cast<float>(moves.size()), kWhim);
      evidence_[position.to_move()][i] += static_cast<Score>(kScoreUnit * std::log(chance));
    }
  }

  std::array<std::array<Score, kBlends.size()>, kMaxSeats> evidence_{};  // log likelihoods, by seat and blend
  std::array<int, kMaxSeats> insight_;                                   // the evaluation's part in each seat's blend
  int seen_ply_ = kNever;
  uint64_t seen_hash_ = 0;
};

}  // namespace starhop
