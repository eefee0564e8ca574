#pragma once

#include "search/chinese_checkers/traits.h"
#include "search/xiangqi/traits.h"

namespace starhop {

// The games that Starhop plays. A new one is added to this list, and given its Customs.
template <Game... Gs>
struct GameList {
  static constexpr std::array<std::string_view, sizeof...(Gs)> kNames = {Gs::kName...};

  // Calls work.operator()<G>() for the game of that name.
  template <class Work>
  static void with(std::string_view name, Work&& work) {
    const std::string_view found = kNames[in_context("game", [&] { return parse_choice(name, kNames); })];
    ((found == Gs::kName ? work.template operator()<Gs>() : void()), ...);
  }
};

using Games = GameList<ChineseCheckers, Xiangqi>;

// How a game is used here and in the world outside.
template <Game G>
struct Customs {
  static constexpr bool kUci = false;  // its engines speak UCI and UCCI, not CCP
  static constexpr bool kPgn = false;
  static constexpr std::string_view kTraining{};  // KEY=VALUE for each default that differs from configs/train.yaml
};

template <>
struct Customs<Xiangqi> {
  static constexpr bool kUci = true;
  static constexpr bool kPgn = true;
  static constexpr std::string_view kTraining =
      "selfplay.search=nodes=400,hash=1 selfplay.opening=4 selfplay.epsilon=0.02 selfplay.temperature=0 "
      "selfplay.round_limit=120 selfplay.warmup=400000 selfplay.chunk=8192 "
      "learner.rate=0.001 learner.weight_decay=0.1 learner.lambda=0.8 learner.reuse=6 learner.replay=1048576 "
      "evaluation.games=40 evaluation.search=movetime=10 evaluation.rating_nodes=2000 evaluation.progress_games=4 "
      "evaluation.progress_search=nodes=2000,hash=1";
};

}  // namespace starhop
