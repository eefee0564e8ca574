#pragma once

#include "search/players/registry.h"
#include "train/arena/engine_player.h"

namespace starhop {

template <Game G>
Entrant<G> engine_entrant(const PlayerSpec& spec, const BoardLayout& /*layout*/) {
  const auto dialect = EnginePlayer<G>::find_dialect(spec);
  return {.limits = spec.limits,
          .make = [spec, dialect] { return std::make_unique<EnginePlayer<G>>(spec, dialect); },
          .needs_own_thread = true};
}

// Any player of the registry, to which this adds outside engines. Throws InputError if it cannot play this game.
template <Game G>
Entrant<G> make_entrant(const PlayerSpec& spec, int seats, typename G::Rules rules = {}) {
  static std::once_flag once;
  std::call_once(once, [] { PlayerRegistry<G>::get().add(PlayerSpec::kEngine, engine_entrant<G>); });
  return PlayerRegistry<G>::get().make(spec, layout_of(G::start(seats, rules)));
}

template <Game G>
std::vector<Entrant<G>> make_entrants(std::span<const PlayerSpec> specs, int seats, typename G::Rules rules) {
  std::vector<Entrant<G>> entrants;
  for (const PlayerSpec& spec : specs) entrants.push_back(make_entrant<G>(spec, seats, rules));
  return entrants;
}

}  // namespace starhop
