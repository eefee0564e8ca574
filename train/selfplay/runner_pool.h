#pragma once

#include <tbb/enumerable_thread_specific.h>

#include "train/selfplay/game_runner.h"

namespace starhop {

// A runner for each thread, so any thread may call play(). Its entrants all play one number of seats.
template <Game G>
class RunnerPool {
 public:
  RunnerPool(std::vector<Entrant<G>> entrants, const RunnerSettings& settings)
      : entrants_(std::move(entrants)), runners_(std::span<const Entrant<G>>(entrants_), settings) {}
  RunnerPool(const RunnerPool&) = delete;
  RunnerPool& operator=(const RunnerPool&) = delete;

  GameRecord play(const GameSpec<G>& spec) { return runners_.local().play(spec); }
  GameRecord play_on(GameRecord game) { return runners_.local().play_on(std::move(game)); }

 private:
  const std::vector<Entrant<G>> entrants_;
  tbb::enumerable_thread_specific<GameRunner<G>> runners_;
};

}  // namespace starhop
