#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace starhop {

// The index of an input that is on.
using Feature = uint16_t;

struct GridSquare {
  int row = 0;
  int column = 0;
};

// The features of many positions. Position i has features[offsets[i]] up to features[offsets[i + 1]].
struct SparseObservations {
  std::span<const int32_t> features;
  std::span<const int32_t> offsets;

  size_t size() const { return offsets.size() - 1; }
};

// A game's observations and actions under one set of rules and number of seats, for code that knows no game.
struct BoardLayout {
  static constexpr int32_t kNoPlace = -1;

  std::string_view game;
  std::string_view rules;
  int seats = 0;

  int planes = 0;
  int plane_size = 0;               // the places, and then any entries for what is off the board
  int pieces = 0;                   // the most features that an observation has
  GridSquare grid;                  // the rows and columns of a rectangle that holds the places
  std::vector<GridSquare> squares;  // by place
  std::vector<GridSquare> steps;    // to a place's neighbours

  // Actions number the pairs of places that a move can ever join, in order.
  std::vector<std::array<uint8_t, 2>> action_places;
  std::vector<uint16_t> pair_actions;  // [places, places]

  int places() const { return static_cast<int>(squares.size()); }
  size_t actions() const { return action_places.size(); }
  int action(std::pair<int, int> pair) const { return pair_actions[pair.first * places() + pair.second]; }
  // Where a place is in a grid that is stored row by row.
  int grid_index(int place) const { return squares[place].row * grid.column + squares[place].column; }
  // [places, steps], with kNoPlace beyond the edge.
  std::vector<int32_t> neighbours() const;

  // [planes, plane_size], with `rows` in front if given.
  std::vector<size_t> observation_shape(std::optional<size_t> rows = std::nullopt) const;
  // A count of the pieces at each place of each plane.
  void write_observation(std::span<const Feature> features, uint8_t* observation) const;

  // [size, planes, plane_size], or on the grid [size, planes, rows, columns], which leaves out what is off the board.
  std::vector<size_t> dense_shape(size_t size, bool on_grid) const;
  void write_dense(SparseObservations observations, bool on_grid, float* dense) const;
};

}  // namespace starhop
