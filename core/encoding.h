// Positions and moves as numbers, turned so that every seat sees the board alike (docs/python.md).
#pragma once

#include <mutex>

#include "core/board_layout.h"
#include "core/game.h"
#include "core/support/stack_list.h"

namespace starhop {

using FeatureList = StackList<Feature, 512>;

// Each game specialises this with:
//   layout(position)            the planes, plane_size, pieces, grid, squares and steps of its BoardLayout
//   joins(position, from, to)   whether a move can ever join these places
//   observe(position, viewer, features)
//                               writes plane * plane_size + place for each piece, and returns how many
//   endpoints(position, move)   the places that this move joins, as its mover sees the board
//   kMovesOnePiece              whether a move does nothing but take a piece of plane 0 between those places
// The first two look only at the position's rules and number of seats.
template <class G>
struct Encoding;

template <Game G>
BoardLayout make_layout(const G& position) {
  BoardLayout layout = Encoding<G>::layout(position);
  layout.game = G::kName;
  layout.rules = rules_name(position);
  layout.seats = position.seats();
  for (int from = 0; from < layout.places(); ++from) {
    for (int to = 0; to < layout.places(); ++to) {
      layout.pair_actions.push_back(layout.actions());
      if (Encoding<G>::joins(position, from, to))
        layout.action_places.push_back({static_cast<uint8_t>(from), static_cast<uint8_t>(to)});
    }
  }
  return layout;
}

// It lasts as long as the program.
template <Game G>
const BoardLayout& layout_of(const G& position) {
  static std::array<std::array<std::pair<std::once_flag, BoardLayout>, kMaxSeats + 1>, G::kRuleNames.size()> layouts;
  auto& [once, layout] = layouts[static_cast<int>(position.rules())][position.seats()];
  std::call_once(once, [&] { layout = make_layout(position); });
  return layout;
}

template <Game G>
void write_observation(const BoardLayout& layout, const G& position, int viewer, uint8_t* observation) {
  FeatureList features;
  features.resize(Encoding<G>::observe(position, viewer, features.data()));
  layout.write_observation(features, observation);
}

// The position after the move, as its mover sees it.
template <Game G>
void write_afterstate(const BoardLayout& layout, G position, typename G::Move move, uint8_t* observation) {
  position.play(move);
  write_observation(layout, position, position.last_mover(), observation);
}

template <Game G>
int action_of(const BoardLayout& layout, const G& position, typename G::Move move) {
  return layout.action(Encoding<G>::endpoints(position, move));
}

template <Game G>
std::optional<typename G::Move> find_action(const BoardLayout& layout, const G& position,
                                            const typename G::MoveList& legal, int64_t wanted) {
  for (const auto move : legal)
    if (action_of(layout, position, move) == wanted) return move;
  return std::nullopt;
}

template <Game G>
void write_mask(const BoardLayout& layout, const G& position, const typename G::MoveList& legal, bool* mask) {
  std::fill_n(mask, layout.actions(), false);
  for (const auto move : legal) mask[action_of(layout, position, move)] = true;
}

}  // namespace starhop
