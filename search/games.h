#pragma once

#include "search/chinese_checkers/traits.h"
#include "search/xiangqi/traits.h"

namespace starhop {

// The games that Starhop plays. A new one is added to this list.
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

}  // namespace starhop
