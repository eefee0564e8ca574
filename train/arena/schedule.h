#pragma once

#include "core/game.h"
#include "train/config/arena_config.h"

namespace starhop {

// The player in each seat.
using Seating = std::array<int, kMaxSeats>;

// Who sits where in each game. A lineup is the players at one table. A set is one lineup playing one opening, once for
// each rotation of the seats, and a cycle is a set for every lineup.
class Schedule {
 public:
  // Tables are as mixed as can be: nobody has two seats more than another. In a gauntlet, player 0 has exactly one.
  Schedule(Format format, int players, int seats, uint64_t seed);

  int players() const { return players_; }
  int seats() const { return seats_; }
  const std::vector<std::vector<int>>& lineups() const { return lineups_; }
  int64_t games_in_cycle() const { return std::ssize(lineups_) * seats_; }

  // Reorders the lineups so that wherever a cycle is cut short, the players have had about as many seats each.
  void balance();
  // The games after which every player is linked to every other by a chain of shared tables, as ratings need.
  int64_t games_to_connect() const;

  int64_t set_of(int64_t game) const { return game / seats_; }
  Seating seating(int64_t game) const;

  // Player 0's expected share of the wins over a cycle, if it is this many Elo above all the others.
  double expected_share(double elo) const;

 private:
  int players_;
  int seats_;
  uint64_t seed_;
  std::vector<std::vector<int>> lineups_;
};

}  // namespace starhop
