#pragma once

#include <algorithm>

#include "core/xiangqi/position.h"
#include "search/score.h"

namespace starhop::xiangqi {

// Watches a search's iterations, and says how much of the usual time the move deserves.
class Difficulty {
 public:
  // `best_share` is the fraction of the iteration's nodes that went to the move that it tried first.
  double after_iteration(Move best, Score score, double best_share) {
    stable_iterations_ = best == best_ ? stable_iterations_ + 1 : 0;
    const double fall = static_cast<double>(mean_score_ - score) / kScoreUnit;
    best_ = best;
    mean_score_ = (mean_score_ + score) / 2;

    double difficulty = 0.7;                                           // the next iteration takes as long again
    difficulty *= std::max(1.4 - 0.1 * stable_iterations_, 0.8);       // the choice keeps changing
    difficulty *= std::clamp(1 + fall, 0.85, 1.5);                     // the score is falling
    if (stable_iterations_ > 0) difficulty *= 1.9 - 1.3 * best_share;  // the other moves were hard to refute
    return difficulty;
  }

 private:
  Move best_ = kNoMove;
  Score mean_score_ = 0;
  int stable_iterations_ = 0;
};

}  // namespace starhop::xiangqi
