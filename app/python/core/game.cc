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

nb::object action_places(const AnyGame& game) {
  const BoardLayout& layout = game.layout();
  NewArray<uint8_t> array({layout.action_places.size(), 2});
  for (size_t i = 0; i < layout.action_places.size(); ++i) std::ranges::copy(layout.action_places[i], array[i]);
  return array.give();
}

nb::object coordinates(const AnyGame& game) {
  std::vector<int32_t> pairs;
  for (const GridSquare square : game.layout().squares) pairs.insert(pairs.end(), {square.row, square.column});
  return array_of(pairs, {pairs.size() / 2, 2});
}

nb::object neighbours(const AnyGame& game) {
  const BoardLayout& layout = game.layout();
  return array_of(layout.neighbours(), {layout.squares.size(), layout.steps.size()});
}

using Observations = nb::ndarray<const uint8_t, nb::c_contig, nb::device::cpu>;

nb::object grid(const AnyGame& game, const std::optional<Observations>& given) {
  const BoardLayout& layout = game.layout();
  const auto flat = given ? *given : nb::cast<Observations>(game.observation(game.facts().to_move));
  std::vector<size_t> shape(flat.shape_ptr(), flat.shape_ptr() + flat.ndim());
  if (shape.size() < 2 || std::cmp_not_equal(shape.back(), layout.plane_size))
    throw InputError("observations must end in [planes, {}], not {}", layout.plane_size, shape);
  shape.back() = layout.grid.row;
  shape.push_back(layout.grid.column);

  NewArray<uint8_t> array(shape);
  const size_t area = static_cast<size_t>(layout.grid.row) * layout.grid.column;
  for (size_t plane = 0; plane < flat.size() / layout.plane_size; ++plane) {
    uint8_t* squares = array[0] + plane * area;
    std::fill_n(squares, area, 0);
    for (int place = 0; place < layout.places(); ++place)
      squares[layout.grid_index(place)] = flat.data()[plane * layout.plane_size + place];
  }
  return array.give();
}

bool is_same_game(const AnyGame& one, const AnyGame& other) {
  const auto identity = [](const AnyGame& game) {
    return std::tuple(game.facts().name, game.facts().rules, game.facts().ply, game.hash());
  };
  return identity(one) == identity(other) && one.start() == other.start() && one.moves() == other.moves();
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
      .def_prop_ro("position_hash", &AnyGame::hash)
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
      .def("action_places", action_places)
      .def("grid", grid, "observations"_a = nb::none())
      .def("coordinates", coordinates)
      .def("neighbours", neighbours)
      .def("copy", &AnyGame::copy)
      .def("__eq__", is_same_game, nb::is_operator())
      .def("__str__", &AnyGame::picture)
      .def("__repr__", [](const AnyGame& game) { return fmt::format("<Game {} {}>", game.facts().name, game.text()); })
      .def("__reduce__", pickled)
      .def("_repr_svg_", [](nb::handle game) { return nb::module_::import_("starhop.picture").attr("svg")(game); });
}

}  // namespace starhop
