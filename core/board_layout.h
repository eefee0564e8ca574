#pragma once

#include <span>
#include <vector>

#include "core/encoding.h"

namespace starhop {

// The features of many positions. Position i has features[offsets[i]] up to features[offsets[i + 1]].
struct SparseObservations {
  std::span<const int32_t> features;
  std::span<const int32_t> offsets;

  size_t size() const { return offsets.size() - 1; }
};

// A game's Encoding at one number of seats, as plain numbers for code that knows no game.
struct BoardLayout {
  static constexpr int32_t kNoPlace = -1;

  std::string_view game;
  int seats = 0;
  int planes = 0;
  int plane_size = 0;  // the places, and then any entries for what is off the board
  int pieces = 0;
  GridSquare grid;
  std::vector<GridSquare> squares;                    // by place
  std::vector<GridSquare> steps;                      // to a place's neighbours
  std::vector<std::array<uint8_t, 2>> action_places;  // by action: from and to

  template <Game G>
  static BoardLayout of(int seats) {
    using E = Encoding<G>;
    BoardLayout layout{G::kName, seats, E::planes(seats), E::kPlaneSize, E::pieces(seats), E::kGrid};
    for (int place = 0; place < E::kPlaces; ++place) layout.squares.push_back(E::square_of(place));
    layout.steps.assign(E::kSteps.begin(), E::kSteps.end());
    layout.action_places = ActionSpace<G>::get().pairs();
    return layout;
  }

  int places() const { return static_cast<int>(squares.size()); }
  // Where a place is in a grid that is stored row by row.
  int grid_index(int place) const { return squares[place].row * grid.column + squares[place].column; }
  // [places, steps], with kNoPlace beyond the edge.
  std::vector<int32_t> neighbours() const;

  // [size, planes, plane_size], or on the grid [size, planes, rows, columns], which leaves out what is off the board.
  std::vector<size_t> dense_shape(size_t size, bool on_grid) const;
  void write_dense(SparseObservations observations, bool on_grid, float* dense) const;
};

}  // namespace starhop
