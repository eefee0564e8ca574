#pragma once

#include <deque>
#include <mutex>

#include "search/player.h"

namespace starhop {

// Keeps the players of the latest games between requests, so that they reuse their trees and tables as they do in the
// arena. Any thread may use it.
template <Game G>
class PlayerCache {
 public:
  // The player that this entrant last used for the seat to move in this game, or else a new one.
  std::unique_ptr<Player<G>> take(const Entrant<G>& entrant, std::span<const G> history) {
    const auto has_played_here = [&](const Entry& entry) {
      if (entry.entrant != &entrant || entry.length >= history.size()) return false;
      const G& then = history[entry.length - 1];
      return then.hash() == entry.position.hash() && then.rules() == entry.position.rules() &&
             then.to_move() == history.back().to_move();
    };
    std::unique_lock lock(mutex_);
    const auto found = std::ranges::find_if(entries_, has_played_here);
    if (found == entries_.end()) {
      lock.unlock();
      return entrant.make();
    }
    std::unique_ptr<Player<G>> player = std::move(found->player);
    entries_.erase(found);
    return player;
  }

  // After its move at the end of this history. The entrant must outlive the cache.
  void put_back(const Entrant<G>& entrant, std::span<const G> history, std::unique_ptr<Player<G>> player) {
    const std::scoped_lock lock(mutex_);
    entries_.push_front({&entrant, history.size(), history.back(), std::move(player)});
    if (entries_.size() > kMostPlayers) entries_.pop_back();
  }

 private:
  static constexpr size_t kMostPlayers = size_t{2} * kMaxSeats;

  struct Entry {
    const Entrant<G>* entrant;
    size_t length;
    G position;
    std::unique_ptr<Player<G>> player;
  };

  std::mutex mutex_;
  std::deque<Entry> entries_;  // the latest first
};

}  // namespace starhop
