// Where a marble may end a move, whatever else is on the board.
#pragma once

#include "core/chinese_checkers/board.h"

namespace starhop::checkers {

enum class Wanted : uint8_t { kAll, kNoRetreats };

// By the marble's cell.
struct Destinations {
  std::array<uint64_t, kCells> jumps{};  // a word of the marble's class
  std::array<uint8_t, kCells> steps{};   // a bit a direction
};

// By rules, by what is wanted, and by the seat's home point.
using DestinationTables = std::array<std::array<std::array<Destinations, kPoints>, 2>, 4>;
extern const DestinationTables kDestinations;

// The step in each direction from each cell, padded to a vector's length.
extern const std::array<std::array<Move, 8>, kCells> kSteps;

// By home point and class: the cells that are no farther from the target's tip than each distance.
using DistanceMasks = std::array<std::array<std::array<uint64_t, kLongestDistance + 1>, kClasses>, kPoints>;
extern const DistanceMasks kWithin;

}  // namespace starhop::checkers
