#pragma once

#include "core/xiangqi/encoding.h"
#include "search/network/feature_set.h"
#include "search/player.h"
#include "search/xiangqi/features.h"
#include "search/xiangqi/hand_evaluator.h"

namespace starhop {

template <>
struct GameTraits<Xiangqi> : DefaultTraits {
  using HandEvaluator = xiangqi::HandEvaluator;
  using FeatureSets =
      FeatureSetList<Xiangqi, PlainFeatures<Xiangqi>, xiangqi::BothSides<xiangqi::OneBucket>,
                     xiangqi::BothSides<xiangqi::GeneralBuckets>, xiangqi::BothSides<xiangqi::MaterialBuckets>>;

  static constexpr int kNodesPerClockCheck = 64;
  static constexpr float kSaturation = 5;
  static constexpr float kValueSpread = 3;
  static constexpr bool kWarmsUpByHand = true;
  static constexpr bool kPlaysGamePairs = true;
  static constexpr bool kUci = true;
  static constexpr bool kPgn = true;

  template <Evaluator<Xiangqi> E>
  static Workers<Xiangqi> make_alpha_beta(const E& evaluator, const SearchSettings& settings);
  static constexpr Strategy default_search(Xiangqi::Rules /*rules*/) { return Strategy::kAlphaBeta; }
  static std::string_view defaults_name(Xiangqi::Rules /*rules*/) { return Xiangqi::kName; }
  static void check_tuning(const Settings& changes);

  static std::unique_ptr<Player<Xiangqi>> make_reference(Level level);
  // Drawn uniformly from the moves that capture nothing, or from all if there is none.
  static xiangqi::Move opening_move(const Xiangqi& position, Rng& rng);
  // Whether Hard finds neither side more than a soldier ahead.
  static bool is_even(PositionHistory<Xiangqi>& history);
};

}  // namespace starhop
