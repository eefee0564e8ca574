#pragma once

#include "search/entrants.h"
#include "search/network/network_evaluator.h"
#include "train/arena/engine_player.h"

namespace starhop {

// Loads what the player needs for this many seats. Throws InputError if it cannot play them.
template <Game G>
Entrant<G> make_entrant(const PlayerSpec& spec, int seats) {
  using Kind = PlayerSpec::Kind;
  Entrant<G> entrant;
  if (spec.kind == Kind::kRandom) {
    entrant = random_entrant<G>();
  } else if (spec.kind == Kind::kReference) {
    entrant = reference_entrant<G>(spec.level);
  } else if (spec.kind == Kind::kGuest) {
    entrant = std::any_cast<Entrant<G>>(spec.guest(G::kName));
  } else if (spec.kind == Kind::kEngine) {
    const Protocol protocol = EnginePlayer<G>::find_protocol(spec);
    entrant = {.limits = spec.limits,
               .make = [spec, protocol] { return std::make_unique<EnginePlayer<G>>(spec, protocol); }};
  } else {
    in_context(fmt::format("player {}", quote(spec.name)), [&] { spec.check_search(G::kName, seats); });
    std::shared_ptr<const QuantisedNetwork> network;
    if (spec.kind == Kind::kNetwork) {
      const Path file = spec.network_file(G::kName, seats);
      const Network loaded = load_network<G>(file, seats);
      network = in_context(file.string(), [&] { return std::make_shared<const QuantisedNetwork>(loaded); });
    }
    entrant = search_entrant<G>(spec.name, network, spec.search, spec.limits);
  }
  entrant.name = spec.name;
  return entrant;
}

template <Game G>
std::vector<Entrant<G>> make_entrants(std::span<const PlayerSpec> specs, int seats) {
  std::vector<Entrant<G>> entrants;
  for (const PlayerSpec& spec : specs) entrants.push_back(make_entrant<G>(spec, seats));
  return entrants;
}

}  // namespace starhop
