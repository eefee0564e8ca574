#include <nanobind/stl/pair.h>

#include "app/python/core/any_game.h"

namespace starhop {
namespace {

std::unique_ptr<AnyGame> make_game(std::string_view name, std::optional<int> seats, std::string_view rules,
                                   const std::optional<std::string>& position, int ply,
                                   const std::vector<std::string>& moves) {
  if (ply < 0 || ply > kLatestStartPly) throw InputError("ply must be from 0 to {}", kLatestStartPly);
  std::unique_ptr<AnyGame> game;
  Games::with(name, [&]<Game G>() {
    const auto chosen = in_context("rules", [&] { return parse_rules<G>(rules); });
    const G start = position ? G::parse(*position, chosen, ply) : G::start(seats.value_or(2), chosen);
    if (seats && *seats != start.seats())
      throw InputError("seats is {}, but the position has {}", *seats, start.seats());
    game = std::make_unique<GameOf<G>>(PositionHistory<G>(start));
  });
  for (const std::string& move : moves) game->play(move);
  return game;
}

nb::object pickled(const AnyGame& game) {
  const auto [start, ply] = game.start();
  const AnyGame::Facts facts = game.facts();
  return nb::make_tuple(nb::type<AnyGame>(),
                        nb::make_tuple(facts.name, facts.seats, facts.rules, start, ply, game.moves()));
}

}  // namespace

void bind_game(nb::module_& module) {
  using namespace nb::literals;
  nb::class_<AnyGame>(module, "Game")
      .def(nb::new_(&make_game), "name"_a = ChineseCheckers::kName, "seats"_a = nb::none(), "rules"_a = "standard",
           "position"_a = nb::none(), "ply"_a = 0, "moves"_a = std::vector<std::string>())
      .def_prop_ro("name", [](const AnyGame& game) { return game.facts().name; })
      .def_prop_ro("rules", [](const AnyGame& game) { return game.facts().rules; })
      .def_prop_ro("seats", [](const AnyGame& game) { return game.facts().seats; })
      .def_prop_ro("to_move", [](const AnyGame& game) { return game.facts().to_move; })
      .def_prop_ro("ply", [](const AnyGame& game) { return game.facts().ply; })
      .def_prop_ro("position", &AnyGame::text)
      .def_prop_ro("moves", &AnyGame::moves)
      .def_prop_ro("over", [](const AnyGame& game) { return game.result().over(); })
      .def_prop_ro("ending", [](const AnyGame& game) { return name_of(game.result().ending); })
      .def_prop_ro("winner",
                   [](const AnyGame& game) {
                     return game.result().winner == kNoSeat ? std::nullopt : std::optional(game.result().winner);
                   })
      .def("legal_moves", &AnyGame::legal_moves, "notation"_a = "")
      .def("legal_actions", &AnyGame::legal_actions)
      .def("play", nb::overload_cast<int64_t>(&AnyGame::play), "move"_a)
      .def("play", nb::overload_cast<std::string_view>(&AnyGame::play), "move"_a)
      .def("undo", &AnyGame::undo)
      .def(
          "observation",
          [](const AnyGame& game, std::optional<int> seat) {
            return game.observation(seat.value_or(game.facts().to_move));
          },
          "seat"_a = nb::none())
      .def("mask", &AnyGame::mask)
      .def("afterstates", &AnyGame::afterstates)
      .def("action_places", &AnyGame::action_places)
      .def("copy", &AnyGame::copy)
      .def("__str__", &AnyGame::picture)
      .def("__repr__", [](const AnyGame& game) { return fmt::format("<Game {} {}>", game.facts().name, game.text()); })
      .def("__reduce__", pickled)
      .def("_repr_svg_", [](nb::handle game) { return nb::module_::import_("starhop.picture").attr("svg")(game); });
}

}  // namespace starhop
