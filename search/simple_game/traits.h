#pragma once

#include "core/simple_game.h"
#include "search/network/feature_set.h"
#include "search/simple_game/uct.h"

namespace starhop {

// Every position is level, so a search finds only the results that it reaches.
template <Game G>
struct ZeroEvaluator {
  static SeatScores values(const G& /*position*/) { return {}; }

  static void rank_moves(const G& /*position*/, const G::MoveList& moves, MoveScores<G>& scores) {
    std::fill_n(scores.begin(), moves.size(), 0);
  }

  static void score_moves(const G& position, const G::MoveList& moves, int /*seat*/, MoveScores<G>& scores) {
    rank_moves(position, moves, scores);
  }
};

template <SimpleBoard B>
struct GameTraits<SimpleGame<B>> : DefaultTraits {
  using G = SimpleGame<B>;
  using HandEvaluator = ZeroEvaluator<G>;
  using FeatureSets = FeatureSetList<G, PlainFeatures<G>>;

  static constexpr float kSaturation = 5;
  static constexpr float kValueSpread = 3;
  static constexpr bool kPlaysGamePairs = B::kSeats == 2;
  static constexpr bool kEveryMoveIsPromising = true;

  static constexpr Strategy default_search(G::Rules /*rules*/) {
    return B::kSeats == 2 ? Strategy::kAlphaBeta : Strategy::kMcts;
  }
  static std::string_view defaults_name(G::Rules /*rules*/) { return "own-game"; }

  static std::unique_ptr<Player<G>> make_reference(Level level) {
    constexpr std::array kPlayouts = {10, 100, 1000};
    return std::make_unique<Uct<G>>(kPlayouts[static_cast<int>(level)]);
  }

  static G::Move opening_move(const G& position, Rng& rng) {
    typename G::MoveList moves;
    position.legal_moves(moves);
    return rng.pick(moves);
  }
};

}  // namespace starhop
