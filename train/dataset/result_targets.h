#pragma once

#include <cmath>
#include <optional>

#include "search/score.h"
#include "train/selfplay/game_record.h"

namespace starhop {

// What a network learns in a game that is not a race: a value v, such that tanh(v / saturation) is the expected result
// from -1 to 1.
//
// They are by seat, for the position after each move, and are all kNoScore unless all are known. Results and search
// values are blended by TD(lambda), which is cut at each move that strayed from the best.
inline std::vector<SeatScores> result_targets(const GameRecord& game, int first_mover, float lambda, float saturation) {
  constexpr float kSurest = 0.9999F;
  const float scale = saturation * kScoreUnit;
  const int seats = game.seats();
  std::vector<SeatScores> targets(game.moves.size());

  std::array<std::optional<float>, kMaxSeats> ahead;
  const bool has_result = game.ending != Ending::kUnfinished && game.ending != Ending::kPlayedOn && !game.is_forfeit();
  if (has_result) std::ranges::copy(game.outcome, ahead.begin());

  for (size_t number = targets.size(); number-- > 0;) {
    const bool is_known = !std::ranges::contains(std::span(ahead).first(seats), std::optional<float>());
    targets[number].fill(kNoScore);
    for (int seat = 0; is_known && seat < seats; ++seat)
      targets[number][seat] = std::lround(scale * std::atanh(std::clamp(ahead[seat].value_or(0), -kSurest, kSurest)));

    const size_t mover = (first_mover + number) % seats;
    std::optional<float>& own = ahead[mover];
    const bool strayed = std::ranges::binary_search(game.exploratory, static_cast<int32_t>(number));
    if (strayed) own.reset();
    if (game.values[number] != kNoScore) {
      const float estimate = std::tanh(static_cast<float>(game.values[number]) / scale);
      own = std::lerp(estimate, own.value_or(estimate), lambda);
    }
    if (seats == 2) ahead[1 - mover] = own.transform(std::negate());
  }
  return targets;
}

}  // namespace starhop
