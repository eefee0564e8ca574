#include "core/board_layout.h"

#include <algorithm>

namespace starhop {

std::vector<int32_t> BoardLayout::neighbours() const {
  std::vector<int32_t> found;
  for (const GridSquare from : squares) {
    for (const GridSquare step : steps) {
      const auto to = std::ranges::find_if(squares, [&](GridSquare square) {
        return square.row == from.row + step.row && square.column == from.column + step.column;
      });
      found.push_back(to == squares.end() ? kNoPlace : to - squares.begin());
    }
  }
  return found;
}

std::vector<size_t> BoardLayout::observation_shape(std::optional<size_t> rows) const {
  std::vector shape = dense_shape(rows.value_or(0), false);
  if (!rows) shape.erase(shape.begin());
  return shape;
}

void BoardLayout::write_observation(std::span<const Feature> features, uint8_t* observation) const {
  std::fill_n(observation, planes * plane_size, 0);
  for (const Feature feature : features) ++observation[feature];
}

std::vector<size_t> BoardLayout::dense_shape(size_t size, bool on_grid) const {
  const auto extent = [](int number) { return static_cast<size_t>(number); };
  if (on_grid) return {size, extent(planes), extent(grid.row), extent(grid.column)};
  return {size, extent(planes), extent(plane_size)};
}

void BoardLayout::write_dense(SparseObservations observations, bool on_grid, float* dense) const {
  const int area = on_grid ? grid.row * grid.column : plane_size;
  const size_t row_length = static_cast<size_t>(planes) * area;
  std::fill_n(dense, observations.size() * row_length, 0);
  for (size_t i = 0; i < observations.size(); ++i, dense += row_length) {
    for (int32_t k = observations.offsets[i]; k < observations.offsets[i + 1]; ++k) {
      const int32_t feature = observations.features[k];
      if (!on_grid) {
        ++dense[feature];
      } else if (const int place = feature % plane_size; place < places()) {
        ++dense[feature / plane_size * area + grid_index(place)];
      }
    }
  }
}

}  // namespace starhop
