#pragma once

#include <optional>
#include <utility>

#include "core/xiangqi/position.h"
#include "search/limits.h"
#include "search/score.h"

// How a search scores repetitions and the lack of captures. A ruling depends on the way to a position, which the table
// forgets, so it scores below any mate.
namespace starhop::xiangqi {

inline constexpr Score kPredictedRuling = kLargestEstimate - 4 * kMaxDepth;
inline constexpr Score kLargestEvaluation = kPredictedRuling - 4 * kMaxDepth;

// Neither a mate nor a ruling.
constexpr bool is_evaluation(Score score) { return score >= -kLargestEvaluation && score <= kLargestEvaluation; }

// To the side that has just moved, if a ruling ends the line `ply` plies from the root.
inline std::optional<Score> score_by_ruling(std::span<const Position> positions, int ply) {
  const Result first_repeat = Position::judge_history(positions, 1);
  if (!first_repeat.over()) return std::nullopt;
  const auto score = [&](Result result, Score win) {
    return result.winner == kNoSeat ? 0 : result.winner == positions.back().last_mover() ? win - ply : ply - win;
  };
  if (const Result ruling = Position::judge_history(positions, 2); ruling.over())
    return score(ruling, kLargestEstimate);

  // A cycle within the search can be forced again, since every way out of it is searched too. One that began before
  // the root cannot.
  if (std::cmp_greater(Position::cycle_length(positions, 1), ply)) return std::nullopt;
  return score(first_repeat, kPredictedRuling);
}

// The plies without a capture may run out before a stored mate comes.
inline bool is_mate_too_late(const Position& position, Score stored, int ply) {
  const int plies_to_mate = kWinScore - std::abs(stored) - ply;
  return !is_estimate(stored) && plies_to_mate > position.plies_until_draw();
}

}  // namespace starhop::xiangqi
