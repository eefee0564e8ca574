#pragma once

#include "search/score.h"

namespace starhop {

// The lead that makes a seat's win e times as likely as another's.
inline constexpr float kWinScale = 4.0F * kScoreUnit;

// What a simulation comes to for each seat. A tree search maximises the share of the win, and reports the lead.
struct Outcome {
  std::array<float, kMaxSeats> shares{};
  SeatScores leads{};

  // From the result, or else from each seat's value if the game goes on.
  void set_shares(Result result, SeatScores values, int seats) {
    if (result.winner != kNoSeat) {
      shares[result.winner] = 1;
      return;
    }
    if (result.over()) values = {};
    softmax(std::span(values).first(seats), kWinScale, shares.data());
  }
};

// For a game that is not won by any margin: a win counts as a lead that leaves no doubt.
inline SeatScores decisive_leads(Result result) {
  constexpr Score kDecisiveLead = 20 * kScoreUnit;
  SeatScores leads{};
  if (result.winner == kNoSeat) return leads;
  leads.fill(-kDecisiveLead);
  leads[result.winner] = kDecisiveLead;
  return leads;
}

// What a tree search's choice of child maximises. Where the win is all but settled the share barely moves, so the lead
// makes up its slope.
class Utility {
 public:
  // For children whose share of the win is about this.
  explicit Utility(float share) {
    constexpr float kLeastSlope = 0.02F / kScoreUnit;
    const float share_slope = share * (1 - share) / kWinScale;
    lead_weight_ = std::max(kLeastSlope - share_slope, 0.0F);
    slope_ = share_slope + lead_weight_;
  }

  float operator()(float share, float lead) const { return share + lead_weight_ * lead; }
  // For each unit of Score.
  float slope() const { return slope_; }

 private:
  float lead_weight_;
  float slope_;
};

}  // namespace starhop
