#pragma once

#include "train/config/adjudication_config.h"

namespace starhop {

// Ends a game once all its players have agreed for long enough on how it stands.
class ScoreAdjudicator {
 public:
  ScoreAdjudicator(const AdjudicationConfig& config, int seats)
      : resign_(config.resign), draw_(config.draw), seats_(seats) {}

  // With the mover's score, or kNoScore, and the game's plies so far. The result is not over unless it is adjudicated.
  Result after_move(int seat, Score score, int plies) {
    const auto extend = [&](int& streak, bool holds) { streak = holds && score != kNoScore ? streak + 1 : 0; };
    extend(streaks_[seat].ahead, score >= resign_.score);
    extend(streaks_[seat].behind, score * (seats_ - 1) <= -resign_.score);  // leads add up to zero
    extend(streaks_[seat].level, std::abs(score) <= draw_.score);

    const auto streaks = std::span(streaks_).first(seats_);
    const auto count = [&](int Streaks::* kind, int moves) {
      return moves == 0 ? 0 : std::ranges::count_if(streaks, [&](const Streaks& own) { return own.*kind >= moves; });
    };
    if (count(&Streaks::ahead, resign_.moves) == 1 && count(&Streaks::behind, resign_.moves) == seats_ - 1)
      return {Ending::kAdjudicated,
              static_cast<int>(std::ranges::max_element(streaks, {}, &Streaks::ahead) - streaks.begin())};
    if (plies >= draw_.after * seats_ && count(&Streaks::level, draw_.moves) == seats_) return {Ending::kAdjudicated};
    return {};
  }

 private:
  struct Streaks {
    int ahead = 0;
    int behind = 0;
    int level = 0;
  };

  AdjudicationConfig::Rule resign_;
  AdjudicationConfig::Rule draw_;
  int seats_;
  std::array<Streaks, kMaxSeats> streaks_{};
};

}  // namespace starhop
