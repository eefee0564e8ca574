// The geometry of the star.
//
// A jump keeps the parity of both axial coordinates, which splits the holes into four classes that no jump leaves.
// Each class fits one 64-bit word, in which a jump along an axis is a shift. A Cell is a class and a bit of its word;
// a hole is the number 0-120 that people and files use.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

namespace starhop::checkers {

inline constexpr int kHoles = 121;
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

struct Board {
  std::array<Cell, kHoles> cell{};
  std::array<uint8_t, kCells> hole{};
  std::array<Axial, kCells> place{};
  std::array<uint8_t, kCells> point{};
  // By home point: the steps from a cell to the tip of that point's target.
  std::array<std::array<uint8_t, kCells>, kPoints> distance{};

  constexpr Board() {
    point.fill(kHexagon);
    int number = 0;
    for (int r = -8; r <= 8; ++r)
      for (int q = -8; q <= 8; ++q)
        if (const Axial at{q, r}; at.on_board()) add(number++, at);
  }

  constexpr Cell neighbour(Cell from, int direction) const { return (place[from] + kDirection[direction]).cell(); }

 private:
  constexpr void add(int number, Axial at) {
    const Cell here = at.cell();
    cell[number] = here;
    hole[here] = number;
    place[here] = at;
    Axial tip{4, -8};
    for (int home = 0; home < kPoints; ++home, tip = tip.turned_clockwise()) {
      distance[home][here] = (at + tip).length();
      if ((at - tip).length() <= kTargetDepth) point[here] = home;
    }
  }
};

inline constexpr Board kBoard;

// Where the standard rules let a seat's marble stop.
constexpr bool is_on_way(int home, Cell cell) {
  const int point = kBoard.point[cell];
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

enum class Rules : uint8_t { kStandard, kHouse, kCcerl, kLongJump };

constexpr bool may_stop_anywhere(Rules rules) { return rules == Rules::kHouse || rules == Rules::kCcerl; }

}  // namespace starhop::checkers
