#pragma once

#include "search/entrants.h"
#include "search/network/network_evaluator.h"
#include "search/searches/make_search.h"

namespace starhop {

template <Game G>
Entrant<G> search_entrant(std::string name, std::shared_ptr<const QuantisedNetwork> network,
                          const SearchSettings& settings, const Limits& limits) {
  return {std::move(name), limits, [network = std::move(network), settings] {
            auto player = network ? make_search<G>(NetworkEvaluator<G>(network), settings)
                                  : make_search<G>(typename Knowledge<G>::HandEvaluator(), settings);
            if constexpr (requires { &Knowledge<G>::safeguarded; })
              if (settings.strategy != Strategy::kGreedy) return Knowledge<G>::safeguarded(std::move(player), settings);
            return player;
          }};
}

}  // namespace starhop
