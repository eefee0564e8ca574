#pragma once

#include <tbb/enumerable_thread_specific.h>

#include "train/selfplay/table.h"

namespace starhop {

// A table for each thread, so any thread may call play(). Its entrants all play one number of seats.
template <Game G>
class Hall {
 public:
  Hall(std::vector<Entrant<G>> entrants, const TableRules& rules)
      : entrants_(std::move(entrants)), tables_(std::span<const Entrant<G>>(entrants_), rules) {}
  Hall(const Hall&) = delete;
  Hall& operator=(const Hall&) = delete;

  GameRecord play(const Fixture<G>& fixture) { return tables_.local().play(fixture); }
  GameRecord play_on(GameRecord game) { return tables_.local().play_on(std::move(game)); }

 private:
  const std::vector<Entrant<G>> entrants_;
  tbb::enumerable_thread_specific<Table<G>> tables_;
};

}  // namespace starhop
