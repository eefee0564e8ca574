#pragma once

#include <tbb/enumerable_thread_specific.h>

#include "core/support/files.h"
#include "train/selfplay/game_runner.h"

namespace starhop {

// How many games among these entrants a thread can interleave, if that is no more than `wanted`.
template <Game G>
int games_at_once(std::span<const Entrant<G>> entrants, int seats, int wanted) {
  constexpr size_t kMostMemory = 512 * kMebibyte;
  size_t games = wanted;
  for (const Entrant<G>& entrant : entrants)
    games = std::min(games, entrant.needs_own_thread ? 1 : kMostMemory / (entrant.memory * seats + 1));
  return std::max(static_cast<int>(games), 1);
}

// A runner for each game that is under way, so any thread may call play(). Its entrants all play one number of seats.
template <Game G>
class RunnerPool {
 public:
  RunnerPool(std::vector<Entrant<G>> entrants, const RunnerSettings& settings)
      : entrants_(std::move(entrants)), settings_(settings) {}
  RunnerPool(const RunnerPool&) = delete;
  RunnerPool& operator=(const RunnerPool&) = delete;

  // For interleave().
  int games_at_once(int seats) const {
    const int wanted = std::ranges::max_element(entrants_, {}, &Entrant<G>::games_at_once)->games_at_once;
    return starhop::games_at_once<G>(entrants_, seats, wanted);
  }

  GameRecord play(const GameSpec<G>& spec) {
    return with_runner([&](GameRunner<G>& runner) { return runner.play(spec); });
  }
  GameRecord play_on(GameRecord game) {
    return with_runner([&](GameRunner<G>& runner) { return runner.play_on(std::move(game)); });
  }

 private:
  using Runner = std::unique_ptr<GameRunner<G>>;

  template <class Play>
  GameRecord with_runner(Play play) {
    std::vector<Runner>& idle = idle_.local();
    if (idle.empty()) idle.push_back(std::make_unique<GameRunner<G>>(entrants_, settings_));
    Runner runner = std::move(idle.back());
    idle.pop_back();
    GameRecord game = play(*runner);
    idle.push_back(std::move(runner));
    return game;
  }

  const std::vector<Entrant<G>> entrants_;
  const RunnerSettings settings_;
  tbb::enumerable_thread_specific<std::vector<Runner>> idle_;
};

}  // namespace starhop
