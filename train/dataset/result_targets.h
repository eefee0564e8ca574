#pragma once

#include <cmath>

#include "search/score.h"
#include "train/selfplay/game_record.h"

namespace starhop {

// What a network learns in a duel: a value v, such that tanh(v / saturation) is the expected result from -1 to 1.
//
// For the position after each move, as its mover sees it, or kNoScore where nothing is known. Results and search values
// are blended by TD(lambda), which is cut at each move that strayed from the best.
inline std::vector<Score> duel_targets(const GameRecord& game, int last_mover, float lambda, float saturation) {
  constexpr float kSurest = 0.9999F;
  const float scale = saturation * kScoreUnit;
  std::vector<Score> targets(game.moves.size());
  const bool has_result = game.ending != Ending::kUnfinished && game.ending != Ending::kPlayedOn && !game.is_forfeit();
  std::optional<float> ahead = has_result ? std::optional<float>(game.outcome[last_mover]) : std::nullopt;
  for (size_t number = targets.size(); number-- > 0;) {
    targets[number] =
        ahead ? static_cast<Score>(std::lround(scale * std::atanh(std::clamp(*ahead, -kSurest, kSurest)))) : kNoScore;
    const bool strayed = std::ranges::binary_search(game.exploratory, static_cast<int32_t>(number));
    if (strayed) ahead.reset();
    if (game.values[number] != kNoScore) {
      const float estimate = std::tanh(static_cast<float>(game.values[number]) / scale);
      ahead = std::lerp(estimate, ahead.value_or(estimate), lambda);
    }
    if (ahead) ahead = -*ahead;
  }
  return targets;
}

}  // namespace starhop
