#pragma once

#include <bit>
#include <vector>

#include "train/arena/schedule.h"
#include "train/report/rating.h"

namespace starhop {

// A game as the ratings see it.
struct Encounter {
  std::array<uint8_t, kMaxSeats> players{};  // by seat
  uint8_t sharing = 0;                       // a bit for each seat that shares the one win
  // The games of a set, or of an opening, are not independent. The games of a set come together.
  int32_t set = 0;
  int32_t opening = 0;

  double share_of(int seat) const { return ((sharing >> seat) & 1) / static_cast<double>(std::popcount(sharing)); }
};

// Maximum likelihood for the model in which a seat wins with a chance proportional to 10^(elo / 400): Bradley-Terry
// for two seats, and Luce's choice model for more. Each player is also given about one drawn game, which keeps the
// ratings finite. Intervals are cluster-robust.
std::vector<Rating> fit_ratings(std::span<const Encounter> games, const Schedule& schedule, int anchor);
// The same without a schedule. The lineups are the tables that were played, and link all the players.
std::vector<Rating> fit_ratings(std::span<const Encounter> games, int players,
                                std::span<const std::vector<int>> lineups, int anchor);

}  // namespace starhop
