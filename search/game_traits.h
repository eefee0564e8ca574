#pragma once

#include "core/game.h"
#include "search/searches/settings.h"

namespace starhop {

// What the harness knows about a game beyond its rules. Each game specialises it, on DefaultTraits, with:
//   HandEvaluator     an Evaluator that needs no training, with a quick rank_moves() for sampling replies
//   FeatureSets       a FeatureSetList of what its networks can see
//   make_reference    the Easy, Normal and Hard players
//   opening_move      a random move of the kind that evaluation games begin with
// and if it wants:
//   make_alpha_beta   an alpha-beta search of its own, and check_tuning for the constants that a PLAYER changes
//   wrap_search       players round a search that catch its lapses
//   drop_detours      removes moves that only an exhaustive search should try
//   perfect_entrant   the player of a solution's file
//   is_even           whether a random opening is fair enough to rate players by
template <Game G>
struct GameTraits;

struct DefaultTraits {
  static constexpr int kNodesPerClockCheck = 400;

  // If not 0, tanh(value / kSaturation) is the expected result, and errors are measured on that scale.
  static constexpr float kSaturation = 0;
  // In the game's unit: how far apart two values must be for a search with a policy to prefer one clearly.
  static constexpr float kValueSpread = 1;
  // Whether the hand-written evaluation plays the first training games. If not, Normal does.
  static constexpr bool kWarmsUpByHand = false;

  // Whether `eval` plays as chess engines are tested: each opening from both sides, with a half for a draw.
  static constexpr bool kPlaysGamePairs = false;
  static constexpr bool kEveryMoveIsPromising = false;
  static constexpr bool kUci = false;  // its engines speak UCI and UCCI, not CCP
  static constexpr bool kPgn = false;

  static constexpr Strategy default_search(auto /*rules*/) { return Strategy::kMcts; }
  // Training takes the defaults in configs/train-NAME.yaml, if this gives a NAME.
  static std::string_view defaults_name(auto /*rules*/) { return ""; }
  // In a race: the lead to learn from a lone position that is a proved win. With 0 it is left out.
  static constexpr float lead_of_proved_win(auto /*rules*/) { return 0; }
  // Whether two sets of rules have the same observations and actions.
  static constexpr bool share_board(auto /*rules*/, auto /*other_rules*/) { return true; }
};

template <class G>
concept HasOwnAlphaBeta = requires { &GameTraits<G>::template make_alpha_beta<typename GameTraits<G>::HandEvaluator>; };

template <Game G>
Strategy strategy_in(const SearchSettings& settings, typename G::Rules rules = {}) {
  return settings.strategy == Strategy::kAuto ? GameTraits<G>::default_search(rules) : settings.strategy;
}

}  // namespace starhop
