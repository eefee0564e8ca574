#pragma once

#include "search/player.h"
#include "train/selfplay/interleave.h"

namespace starhop {

// The mean time and nodes of a player's moves, over all threads.
struct MoveClock {
  std::atomic<double> seconds = 0;
  std::atomic<int64_t> nodes = 0;
  std::atomic<int64_t> moves = 0;

  double milliseconds() const { return moves > 0 ? 1000 * seconds / static_cast<double>(moves) : 0; }
  double mean_nodes() const { return moves > 0 ? static_cast<double>(nodes) / static_cast<double>(moves) : 0; }
};

// Times a sample of another player's moves: all of them if they are slow, and few if the clock would cost as much.
template <Game G>
class TimedPlayer final : public Player<G> {
 public:
  TimedPlayer(std::unique_ptr<Player<G>> player, MoveClock& clock) : player_(std::move(player)), clock_(clock) {}

  void new_game() override { player_->new_game(); }
  void get_ready(const G& position) override { player_->get_ready(position); }

  const SearchResult<G>& choose(PositionHistory<G>& history, const Limits& limits, Rng& rng) override {
    constexpr double kQuick = 50e-6;
    constexpr int kGap = 211;  // a prime, so the samples do not fall in step with the games
    if (--untimed_ >= 0) return player_->choose(history, limits, rng);
    const double start = game_seconds();
    const SearchResult<G>& result = player_->choose(history, limits, rng);
    const double seconds = game_seconds() - start;
    clock_.seconds += seconds;
    clock_.nodes += result.nodes;
    ++clock_.moves;
    slow_moves_ += seconds > kQuick ? 1 : -1;
    untimed_ = slow_moves_ < 0 ? kGap - 1 : 0;
    return result;
  }

 private:
  std::unique_ptr<Player<G>> player_;
  MoveClock& clock_;
  int untimed_ = 1;  // the first move may pay for starting an engine
  int64_t slow_moves_ = 0;
};

}  // namespace starhop
