#pragma once

#include "search/searches/alpha_beta.h"
#include "search/searches/max_n.h"
#include "search/searches/mcts.h"
#include "search/searches/sampled_replies.h"

namespace starhop {

template <Game G, Evaluator<G> E>
std::unique_ptr<Player<G>> make_search(E evaluator, const SearchSettings& settings, int seats) {
  switch (settings.strategy_for(seats)) {
    case Strategy::kAlphaBeta:
    case Strategy::kParanoid:
    case Strategy::kBestReply:
      return std::make_unique<AlphaBeta<G, E>>(std::move(evaluator), settings);
    case Strategy::kMaxN:
      return std::make_unique<MaxN<G, E>>(std::move(evaluator), settings);
    case Strategy::kMcts:
      return std::make_unique<Mcts<G, E>>(std::move(evaluator), settings);
    case Strategy::kSampled:
      return std::make_unique<SampledReplies<G, E>>(std::move(evaluator), settings);
    case Strategy::kAuto:
    case Strategy::kGreedy:
      break;
  }
  return std::make_unique<SearchPlayer<G, E>>(std::move(evaluator), settings);
}

}  // namespace starhop
