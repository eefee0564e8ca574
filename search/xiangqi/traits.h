#pragma once

#include "search/player.h"
#include "search/xiangqi/hand_evaluator.h"
#include "search/xiangqi/inputs.h"

namespace starhop {

template <>
struct GameTraits<Xiangqi> {
  using HandEvaluator = xiangqi::HandEvaluator;
  using Inputs = xiangqi::PlainInputs;

  static std::unique_ptr<Player<Xiangqi>> make_reference(Level level);
  // Drawn uniformly from the moves that capture nothing, or from all if there is none.
  static xiangqi::Move opening_move(const Xiangqi& position, Rng& rng);
  // Whether Hard finds neither side more than a soldier ahead.
  static bool is_even(PositionHistory<Xiangqi>& history);
};

}  // namespace starhop
