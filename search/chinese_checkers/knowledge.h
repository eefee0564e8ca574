#pragma once

#include "search/chinese_checkers/finisher.h"
#include "search/chinese_checkers/hand_evaluator.h"
#include "search/chinese_checkers/inputs.h"
#include "search/player.h"

namespace starhop {

template <>
struct Knowledge<ChineseCheckers> {
  using HandEvaluator = checkers::HandEvaluator;
  using Inputs = checkers::PlainInputs;

  static std::unique_ptr<Player<ChineseCheckers>> make_reference(Level level);
  // Drawn uniformly from the moves that advance, or from all if none does.
  static checkers::Move opening_move(const ChineseCheckers& position, Rng& rng);
  static constexpr auto kSafeguard = checkers::with_finisher;
};

}  // namespace starhop
