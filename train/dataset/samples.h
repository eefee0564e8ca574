#pragma once

#include "search/evaluator.h"
#include "train/dataset/duel_targets.h"
#include "train/dataset/race_targets.h"
#include "train/dataset/sample_rows.h"
#include "train/selfplay/replay_game.h"

namespace starhop {

// A sample for the position after each move, as its mover sees it. It takes nothing but what a dataset stores, so
// learning from stored games is the same as learning from fresh ones.
template <Race G>
Samples samples_of(const GameRecord& game, const NetworkShape& shape, float lambda) {
  const size_t length = sample_length(shape);
  const int seats = shape.seats;
  Samples samples(game.moves.size() * length);
  std::vector<RaceTargets::Turn> turns;
  turns.reserve(game.moves.size());
  std::array<float, kMaxSeats> finish{};
  int steps = 0;  // round the table, counting the seats that are skipped

  replay_game<G>(game, [&](size_t number, const G& before, G::Move /*move*/, const G& after) {
    const int mover = before.to_move();
    steps += mover - before.last_mover() + (mover > before.last_mover() ? 0 : seats);
    const float now = static_cast<float>(steps) / static_cast<float>(seats);
    turns.push_back({mover, now});
    GameTraits<G>::Inputs::list(after, mover, &samples[number * length]);
    if (number + 1 < game.moves.size()) return;
    // The estimate grows with a seat's distance from its target, so sealing a tip for ever does not pay.
    for (int seat = 0; seat < seats; ++seat) finish[seat] = now + after.moves_to_go(seat);
  });
  for (int seat = 0; seat < seats; ++seat)
    if (game.finished_at[seat] != kNull<int32_t>) finish[seat] = turns[game.finished_at[seat] - 1].time;

  RaceTargets(game, turns, finish).for_each(lambda, [&](size_t number, const SeatScores& targets) {
    uint16_t* out = &samples[number * length + shape.active];
    for (int output = 0, seat = turns[number].mover; output < shape.outputs(); ++output) {
      out[output] = static_cast<uint16_t>(targets[seat]);
      seat = seat + 1 == seats ? 0 : seat + 1;
    }
  });
  return samples;
}

// Only quiet positions are learnt from, since a search never stops at the others. Each also gives its mirror image.
template <Duel G>
Samples samples_of(const GameRecord& game, const NetworkShape& shape, float lambda) {
  const int last_mover = (start_of<G>(game).last_mover() + game.moves.size()) % 2;
  std::vector<Score> targets;
  Samples samples;
  samples.reserve(2 * game.moves.size() * sample_length(shape));
  replay_game<G>(game, [&](size_t number, const G& before, G::Move move, const G& /*after*/) {
    if (number == 0) {
      targets = duel_targets(game, last_mover, lambda);
      return;
    }
    if (targets[number - 1] == kNoScore || before.in_check() || before.captured_worth(move) > 0) return;
    for (const G& image : {before, before.mirrored()}) {
      samples.resize(samples.size() + shape.active);
      GameTraits<G>::Inputs::list(image, image.last_mover(), &*(samples.end() - shape.active));
      samples.push_back(static_cast<uint16_t>(targets[number - 1]));
    }
  });
  return samples;
}

}  // namespace starhop
