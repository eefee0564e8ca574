#pragma once

#include "search/network/network_evaluator.h"
#include "tests/support/positions.h"
#include "train/learner/nnue_trainer.h"

namespace starhop {

inline Network random_network(int seats, const std::vector<int>& widths = {64}) {
  return untrained_network(network_shape<Position>(star_layout(seats), widths), 7);
}

template <Game G>
std::shared_ptr<const QuantisedNetwork> shipped_network(int seats) {
  return std::make_shared<const QuantisedNetwork>(load_network<G>(
      Path(STARHOP_SOURCE_DIR) / "models" / network_file_name(G::kName, seats), layout_of(G::start(seats))));
}

inline NetworkEvaluator<Position> evaluator_of(const Network& network) {
  return NetworkEvaluator<Position>(std::make_shared<const QuantisedNetwork>(network));
}

}  // namespace starhop
