// Positions and moves as numbers, turned so that every seat sees the board alike (docs/python.md).
#pragma once

#include <optional>
#include <vector>

#include "core/game.h"
#include "core/support/stack_list.h"

namespace starhop {

// The index of an input that is on.
using Feature = uint16_t;
using FeatureList = StackList<Feature, 512>;

struct GridSquare {
  int row = 0;
  int column = 0;
};

// Each game specialises this with:
//   kPlaneSize, planes(seats)   the shape of an observation
//   pieces(seats)               the most features that an observation has
//   observe(position, viewer, features)
//                               writes plane * kPlaneSize + place for each piece, and returns how many
//   kPlaces, joins(from, to)    the pairs of places that a move can ever join
//   endpoints(position, move)   the pair that this move joins, as its mover sees the board
//   kGrid, square_of(place)     the rows and columns of a rectangle that holds the places, and where each one is in it
//   kSteps                      from a place to its neighbours on that grid
//   kMovesOnePiece              whether a move does nothing but take a piece of plane 0 between those places
template <class G>
struct Encoding;

// With `rows` in front, if given.
template <Game G>
std::vector<size_t> observation_shape(int seats, std::optional<size_t> rows = std::nullopt) {
  std::vector<size_t> shape = {static_cast<size_t>(Encoding<G>::planes(seats)), Encoding<G>::kPlaneSize};
  if (rows) shape.insert(shape.begin(), *rows);
  return shape;
}

// A count of the pieces at each place of each plane.
template <Game G>
void write_observation(std::span<const Feature> features, int seats, uint8_t* observation) {
  std::fill_n(observation, Encoding<G>::planes(seats) * Encoding<G>::kPlaneSize, 0);
  for (const Feature feature : features) ++observation[feature];
}

template <Game G>
void write_observation(const G& position, int viewer, uint8_t* observation) {
  FeatureList features;
  features.resize(Encoding<G>::observe(position, viewer, features.data()));
  write_observation<G>(features, position.seats(), observation);
}

// The position after the move, as its mover sees it.
template <Game G>
void write_afterstate(G position, typename G::Move move, uint8_t* observation) {
  position.play(move);
  write_observation(position, position.last_mover(), observation);
}

// Actions number the pairs of places that a move can join, in order.
template <Game G>
class ActionSpace {
 public:
  static const ActionSpace& get() {
    static const ActionSpace kActions;
    return kActions;
  }

  size_t size() const { return pairs_.size(); }
  const std::vector<std::array<uint8_t, 2>>& pairs() const { return pairs_; }

  int action(const G& position, G::Move move) const {
    const auto [from, to] = Encoding<G>::endpoints(position, move);
    return actions_[from][to];
  }

  std::optional<typename G::Move> find(const G& position, const G::MoveList& legal, int64_t wanted) const {
    for (const auto move : legal)
      if (action(position, move) == wanted) return move;
    return std::nullopt;
  }

  void write_mask(const G& position, const G::MoveList& legal, bool* mask) const {
    std::fill_n(mask, size(), false);
    for (const auto move : legal) mask[action(position, move)] = true;
  }

 private:
  static constexpr int kPlaces = Encoding<G>::kPlaces;

  ActionSpace() {
    for (uint8_t from = 0; from < kPlaces; ++from) {
      for (uint8_t to = 0; to < kPlaces; ++to) {
        actions_[from][to] = pairs_.size();
        if (Encoding<G>::joins(from, to)) pairs_.push_back({from, to});
      }
    }
  }

  std::array<std::array<uint16_t, kPlaces>, kPlaces> actions_;
  std::vector<std::array<uint8_t, 2>> pairs_;
};

}  // namespace starhop
