// The built-in players. The searches take long to compile, so each game instantiates them once, from
// search/players/search_entrant.h.
#pragma once

#include "search/network/model.h"
#include "search/player.h"
#include "search/searches/settings.h"

namespace starhop {

// With no network it uses the hand-written evaluation.
template <Game G>
Entrant<G> search_entrant(std::string name, std::shared_ptr<const QuantisedNetwork> network,
                          const SearchSettings& settings, const Limits& limits);

// A tree search that follows the model's policy.
template <Game G>
Entrant<G> policy_entrant(std::string name, std::shared_ptr<const BatchEvaluator> model, const SearchSettings& settings,
                          const Limits& limits);

template <Game G>
Entrant<G> reference_entrant(Level level) {
  return {
      std::string(kLevelNames[static_cast<int>(level)]), {}, [level] { return GameTraits<G>::make_reference(level); }};
}

template <Game G>
Entrant<G> random_entrant() {
  return {"random", {}, [] { return std::make_unique<RandomPlayer<G>>(); }};
}

}  // namespace starhop
