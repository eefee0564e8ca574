#pragma once

#include "core/chinese_checkers/board.h"

namespace starhop::checkers {

enum class Wanted : uint8_t { kAll, kNoRetreats };

// Where a marble may end a move, whatever else is on the board. They are by the marble's cell.
struct Destinations {
  std::array<uint64_t, kCells> jumps{};  // a word of the marble's class
  std::array<uint8_t, kCells> steps{};   // a bit a direction
};

// A word for each class, repeated to fill the widest vector.
using ClassWords = std::array<uint64_t, 2 * kClasses>;

// The tables of one set of rules.
struct Variant {
  // Made on first use, and kept as long as the program. Any thread may call it.
  static const Variant& of(Rules rules);

  explicit Variant(Rules chosen);

  ClassWords on_board{};
  Rules rules;
  bool draws_by_repetition;
  Board board;
  int steps_of_full_target = 0;  // the sum of its holes' distances
  // By home point and class: the cells that are no farther from the target's tip than each distance.
  std::array<std::array<std::array<uint64_t, kLongestDistance + 1>, kClasses>, kPoints> within{};
  // By what is wanted, and by the seat's home point.
  std::array<std::array<Destinations, kPoints>, 2> destinations;
};

// The step in each direction from each cell of the star, padded to a vector's length.
extern const std::array<std::array<Move, 8>, kCells> kSteps;

}  // namespace starhop::checkers
