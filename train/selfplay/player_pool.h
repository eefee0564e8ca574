#pragma once

#include "search/player.h"

namespace starhop {

// The players of one thread. A player holds a hash table or a whole engine process, so only those of the last game and
// as many spares are kept, however many entrants there are.
template <Game G>
class PlayerPool {
 public:
  // A player for each of these entrants, which lasts until the next call.
  std::array<Player<G>*, kMaxSeats> seat(std::span<const Entrant<G>> entrants, std::span<const int> by_seat) {
    for (size_t seat = 0; seat < by_seat.size(); ++seat) {
      const auto place = slots_.begin() + seat;
      const auto found = std::ranges::find(place, slots_.end(), by_seat[seat], &Slot::entrant);
      if (found == slots_.end()) {
        slots_.insert(place, Slot{by_seat[seat]});
      } else {
        std::rotate(place, found, found + 1);
      }
    }
    // The spares let a small field play without its engines being started again and again.
    slots_.resize(std::min(slots_.size(), 2 * by_seat.size()));

    std::array<Player<G>*, kMaxSeats> players{};
    for (size_t seat = 0; seat < by_seat.size(); ++seat) {
      if (!slots_[seat].player) slots_[seat].player = entrants[by_seat[seat]].make();
      players[seat] = slots_[seat].player.get();
    }
    return players;
  }

 private:
  struct Slot {
    int entrant = 0;
    std::unique_ptr<Player<G>> player;
  };

  std::vector<Slot> slots_;  // the most recently seated first
};

}  // namespace starhop
