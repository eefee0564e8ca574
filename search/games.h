#pragma once

#include "search/chinese_checkers/traits.h"
#include "search/xiangqi/traits.h"

// starhop_add_game() compiles the harness again, for that game alone.
#ifdef STARHOP_OWN_GAME
#include STARHOP_OWN_GAME_FILE
#include "search/simple_game/traits.h"
#endif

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

  // The first game that has such a position, or else `usual`.
  static std::string of_position(std::string_view text, std::string usual) {
    const auto parses = [&]<Game G>() {
      return std::ranges::any_of(G::kRuleNames, [&](std::string_view rules) {
        try {
          G::parse(text, parse_rules<G>(rules), 0);
          return true;
        } catch (const InputError&) {
          return false;
        }
      });
    };
    static_cast<void>(((parses.template operator()<Gs>() && (usual = Gs::kName, true)) || ...));
    return usual;
  }
};

#ifdef STARHOP_OWN_GAME
using OwnGame = SimpleGame<::STARHOP_OWN_GAME>;
using Games = GameList<OwnGame>;
inline constexpr std::string_view kProgramName = STARHOP_OWN_PROGRAM;
#else
using Games = GameList<ChineseCheckers, Xiangqi>;
inline constexpr std::string_view kProgramName = "starhop";
#endif

// Throws InputError unless the game has such rules and seats.
inline const BoardLayout& layout_of(std::string_view game, std::string_view rules, int seats) {
  const BoardLayout* layout = nullptr;
  Games::with(game, [&]<Game G>() {
    layout = &layout_of(G::start(seats, in_context("rules", [&] { return parse_rules<G>(rules); })));
  });
  return *layout;
}

}  // namespace starhop
