// The geometry of the star, and of the diamonds that lie within it.
//
// A jump keeps the parity of both axial coordinates, which splits the holes into four classes that no jump leaves.
// Each class fits one 64-bit word, in which a jump along an axis is a shift. A Cell is a class and a bit of its word;
// a hole is the number that people and files use, which counts along the rows of its board.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <utility>

#include "core/chinese_checkers/rules.h"

namespace starhop::checkers {

inline constexpr int kHoles = 121;  // of the star, as are the marbles and distances here
inline constexpr int kPoints = 6;
inline constexpr int kHexagon = kPoints;  // the "point" of the holes in the middle
inline constexpr int kMarbles = 10;
inline constexpr int kClasses = 4;
inline constexpr int kCells = 64 * kClasses;
inline constexpr int kAxes = 3;
inline constexpr int kDirections = 2 * kAxes;
inline constexpr int kLongestDistance = 16;
inline constexpr int kTargetDepth = 3;  // the distance from its tip of the last row of a point

using Cell = uint8_t;
inline constexpr Cell kNoCell = 0;

constexpr int class_of(Cell cell) { return cell / 64; }
constexpr uint64_t bit_of(Cell cell) { return uint64_t{1} << (cell % 64); }
constexpr int opposite(int point) { return (point + kPoints / 2) % kPoints; }

struct Axial {
  int q = 0;
  int r = 0;

  constexpr Axial operator+(Axial other) const { return {q + other.q, r + other.r}; }
  constexpr Axial operator-(Axial other) const { return {q - other.q, r - other.r}; }
  constexpr Axial turned_clockwise() const { return {-r, q + r}; }
  constexpr int length() const { return std::max({q, -q, r, -r, q + r, -q - r}); }
  constexpr bool on_board() const { return std::max({q, r, -q - r}) <= 4 || std::min({q, r, -q - r}) >= -4; }
  constexpr int parity() const { return (q & 1) + 2 * (r & 1); }
  // Odd rows round up, so that the far side of every neighbour also has a bit in the word.
  constexpr int bit() const { return (q >> 1) + 8 * ((r + 1) >> 1) + 32; }
  constexpr Cell cell() const { return on_board() ? static_cast<Cell>(64 * parity() + bit()) : kNoCell; }
};

// Direction 2a goes up axis a, towards higher bits, and direction 2a + 1 goes down it.
inline constexpr std::array<Axial, kDirections> kDirection = {{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {-1, 1}, {1, -1}}};

// A diamond shares the tip of point 0 with the star. Its homes are points 0 and 3, and the rest counts as the hexagon.
struct Board {
  int side = 0;  // of a diamond
  int holes = 0;
  int marbles = kMarbles;  // of a seat
  std::array<uint8_t, kCells> point{};
  std::array<Cell, kHoles> cell{};
  std::array<uint8_t, kCells> hole{};
  // By home point: the steps from a cell to the tip of that point's target, and the hole that it is to that seat.
  std::array<std::array<uint8_t, kCells>, kPoints> distance{};
  std::array<std::array<uint8_t, kCells>, kPoints> turned{};
  std::array<Axial, kCells> place{};

  static constexpr Axial kFirstTip{4, -8};

  template <class IsHole>
  constexpr void number_holes(IsHole is_hole) {
    point.fill(kHexagon);
    for (int r = -8; r <= 8; ++r) {
      for (int q = -8; q <= 8; ++q) {
        const Axial at{q, r};
        if (!is_hole(at)) continue;
        place[at.cell()] = at;
        hole[at.cell()] = holes;
        cell[holes++] = at.cell();
      }
    }
  }

  // To the seat of this home, `here` is what `same` is to seat 0.
  constexpr void add_view(int home, Cell here, Cell same, bool is_home) {
    turned[home][here] = hole[same];
    distance[home][here] = (place[same] - place[cell[holes - 1]]).length();
    if (is_home) point[here] = home;
  }

  static constexpr Board star() {
    Board board;
    board.number_holes([](Axial at) { return at.on_board(); });
    for (const Cell cell : board.cells()) {
      const bool is_home = (board.place[cell] - kFirstTip).length() <= kTargetDepth;
      Axial at = board.place[cell];
      for (int home = 0; home < kPoints; ++home, at = at.turned_clockwise())
        board.add_view(home, at.cell(), cell, is_home);
    }
    return board;
  }

  static constexpr Board diamond(Diamond shape) {
    Board board{.side = shape.side, .marbles = shape.marbles};
    board.number_holes([&](Axial at) {
      const auto [x, y] = diamond_coordinates(at);
      return std::min(x, y) >= 0 && std::max(x, y) < shape.side;
    });
    for (int hole = 0; hole < board.holes; ++hole) {
      // A fourth marble takes the middle of the third row.
      const bool is_home = shape.marbles == 4 ? hole <= 2 || hole == 4 : hole < shape.marbles;
      board.add_view(0, board.cell[hole], board.cell[hole], is_home);
      board.add_view(opposite(0), board.cell[board.holes - 1 - hole], board.cell[hole], is_home);
    }
    return board;
  }

  // Along the two edges that meet at the first tip.
  static constexpr std::pair<int, int> diamond_coordinates(Axial at) {
    const Axial from_tip = at - kFirstTip;
    return {from_tip.r + from_tip.q, -from_tip.q};
  }

  constexpr bool is_star() const { return side == 0; }
  constexpr std::span<const Cell> cells() const { return std::span(cell).first(holes); }
  constexpr Cell neighbour(Cell from, int direction) const {
    const Cell to = (place[from] + kDirection[direction]).cell();
    return cell[hole[to]] == to ? to : kNoCell;
  }
};

inline constexpr Board kStar = Board::star();

// Where the standard rules let a seat's marble stop.
constexpr bool is_on_way(int home, Cell cell) {
  const int point = kStar.point[cell];
  return point == kHexagon || point == home || point == opposite(home);
}

// The home point of each seat, by the number of seats.
inline constexpr std::array<std::array<uint8_t, kPoints>, kPoints + 1> kHomePoint = {
    {{}, {}, {0, 3}, {0, 2, 4}, {0, 1, 3, 4}, {}, {0, 1, 2, 3, 4, 5}}};

// No default values, so that a list of moves costs nothing to create.
struct Move {
  Cell from;
  Cell to;

  bool operator==(const Move&) const = default;
};

inline constexpr Move kPass{kNoCell, kNoCell};

}  // namespace starhop::checkers
