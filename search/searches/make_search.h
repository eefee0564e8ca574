#pragma once

#include "search/mcts/mcts.h"
#include "search/searches/lazy_smp.h"
#include "search/searches/max_n.h"
#include "search/searches/paranoid.h"
#include "search/searches/sampled_replies.h"

namespace starhop {

template <Game G, Evaluator<G> E>
std::unique_ptr<Player<G>> make_alpha_beta(const E& evaluator, const SearchSettings& settings) {
  Workers<G> workers(settings.threads);
  if constexpr (HasOwnAlphaBeta<G>) {
    workers = GameTraits<G>::make_alpha_beta(evaluator, settings);
  } else {
    const auto table = std::make_shared<TranspositionTable<G>>(settings.hash);
    for (auto& worker : workers) worker = std::make_unique<Paranoid<G, E>>(evaluator, settings, table);
  }
  if (workers.size() == 1) return std::move(workers[0]);
  return std::make_unique<LazySmp<G>>(std::move(workers));
}

template <Game G, Evaluator<G> E>
std::unique_ptr<Player<G>> make_search(E evaluator, const SearchSettings& settings) {
  switch (strategy_in<G>(settings)) {
    case Strategy::kAlphaBeta:
    case Strategy::kParanoid:
    case Strategy::kBestReply:
      return make_alpha_beta<G>(evaluator, settings);
    case Strategy::kMaxN:
      return std::make_unique<MaxN<G, E>>(std::move(evaluator), settings);
    case Strategy::kMcts:
      return std::make_unique<Mcts<G, E>>(std::move(evaluator), settings);
    case Strategy::kSampled:
      return std::make_unique<SampledReplies<G, E>>(std::move(evaluator), settings);
    case Strategy::kAuto:
    case Strategy::kGreedy:
    case Strategy::kGumbel:  // it needs a policy
      break;
  }
  return std::make_unique<SearchPlayer<G, E>>(std::move(evaluator), settings);
}

}  // namespace starhop
