#pragma once

#include "search/game_traits.h"
#include "search/score.h"

namespace starhop {

// ?! for an inaccuracy, ? for a mistake, ?? for a blunder, and otherwise nothing.
template <Game G>
std::string_view mark_of(Score best, Score played) {
  if (best == kNoScore || played == kNoScore) return "";
  // In tenths of the expected result, so that a decided game has no blunders, or else in moves of lead.
  const auto worth = [](Score score) {
    constexpr float kMostLead = 12;
    const float units = static_cast<float>(score) / kScoreUnit;
    return GameTraits<G>::kSaturation > 0 ? 10 * std::tanh(units / GameTraits<G>::kSaturation)
                                          : std::clamp(units, -kMostLead, kMostLead);
  };
  const float loss = worth(best) - worth(played);
  return loss >= 3 ? "??" : loss >= 2 ? "?" : loss >= 1 ? "?!" : "";
}

}  // namespace starhop
