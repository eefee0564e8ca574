#pragma once

#include "search/mcts/gumbel_search.h"
#include "search/mcts/puct_search.h"
#include "search/network/network_evaluator.h"
#include "search/players/entrants.h"
#include "search/searches/make_search.h"

namespace starhop {

inline size_t memory_between_moves(Strategy strategy, const SearchSettings& settings, const Limits& limits) {
  constexpr double kTreeBytesForEachNode = 16;  // most positions that are scored never enter the tree
  if (is_alpha_beta(strategy)) return settings.hash * kMebibyte;
  if (strategy != Strategy::kMcts) return 0;
  Budget budget(limits, 1);
  budget.require_effort_limit();
  return static_cast<size_t>(
      std::min<double>(kTreeBytesForEachNode * budget.expected_nodes(), settings.tree * kMebibyte));
}

template <Game G>
std::unique_ptr<Player<G>> wrapped(std::unique_ptr<Player<G>> search, const SearchSettings& settings) {
  if constexpr (requires { &GameTraits<G>::wrap_search; })
    if (settings.strategy != Strategy::kGreedy) return GameTraits<G>::wrap_search(std::move(search), settings);
  return search;
}

template <Game G>
Entrant<G> search_entrant(std::string name, std::shared_ptr<const QuantisedNetwork> network,
                          const SearchSettings& settings, const Limits& limits) {
  const Strategy strategy = strategy_in<G>(settings);
  const auto make = [network = std::move(network), settings] {
    return wrapped(network ? make_search<G>(NetworkEvaluator<G>(network), settings)
                           : make_search<G>(typename GameTraits<G>::HandEvaluator(), settings),
                   settings);
  };
  Entrant<G> entrant{.limits = limits,
                     .make = make,
                     .reads_history = strategy != Strategy::kGreedy,
                     .memory = memory_between_moves(strategy, settings, limits),
                     .scoring = Scoring::kEverySeat};
  entrant.name = std::move(name);
  return entrant;
}

template <Game G>
Entrant<G> policy_entrant(std::string name, std::shared_ptr<const BatchEvaluator> model, const SearchSettings& settings,
                          const Limits& limits) {
  const auto games_at_once = model->games_at_once();
  const auto make = [model = std::move(model), settings] {
    if (settings.strategy == Strategy::kMcts)
      return wrapped<G>(std::make_unique<PuctSearch<G>>(model, settings), settings);
    return wrapped<G>(std::make_unique<GumbelSearch<G>>(model, settings), settings);
  };
  const bool is_greedy = settings.strategy == Strategy::kGreedy;
  Entrant<G> entrant{.limits = is_greedy ? Limits{.simulations = 1} : limits,
                     .make = make,
                     .reads_history = !is_greedy,
                     .memory = is_greedy ? 0 : memory_between_moves(Strategy::kMcts, settings, limits),
                     .scoring = Scoring::kEverySeat,
                     .games_at_once = games_at_once,
                     .needs_own_thread = !is_greedy && limits.movetime > 0};
  entrant.name = std::move(name);
  return entrant;
}

}  // namespace starhop
