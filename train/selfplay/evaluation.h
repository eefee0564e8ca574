#pragma once

#include "train/selfplay/perfect_judge.h"
#include "train/selfplay/pipeline.h"
#include "train/selfplay/runner_pool.h"
#include "train/selfplay/tally.h"

namespace starhop {

// The challenger plays copies of one opponent, changing seats from game to game, after one round of random moves.
// Game pairs have two such rounds.
template <Game G>
Tally evaluate(const Entrant<G>& challenger, const Entrant<G>& opponent, const G& start, int64_t games, uint64_t seed,
               const std::function<void()>& on_game = {}, const std::optional<PerfectJudge<G>>& judge = {}) {
  constexpr bool kInPairs = GameTraits<G>::kPlaysGamePairs;
  RunnerPool<G> runners({opponent, challenger}, {.exploration = {.opening = kInPairs ? 2 : 1}, .even_openings = true});
  Tally tally{.seats = start.seats(), .opponent = opponent.name, .draws_score = kInPairs};
  if (judge) tally.accuracy.emplace();
  const auto challenger_seat = [&](int64_t index) { return static_cast<int>(index % start.seats()); };
  const auto play = [&](int64_t index) {
    GameSpec<G> spec{.start = &start, .seed = seed, .index = index, .opening = kInPairs ? index / 2 : index};
    spec.entrants[challenger_seat(index)] = 1;
    return runners.play(spec);
  };
  generate_games(
      0, games, play,
      [&](const GameRecord& game) {
        tally.add(game, challenger_seat(game.index));
        if (judge) *tally.accuracy += judge->in_game(game, challenger_seat(game.index));
        if (on_game) on_game();
        return true;
      },
      runners.games_at_once(start.seats()));
  return tally;
}

}  // namespace starhop
