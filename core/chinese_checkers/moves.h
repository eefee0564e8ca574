#pragma once

#include "core/chinese_checkers/position.h"

namespace starhop::checkers {

// Where each of a seat's marbles can legally go, slot by slot.
struct Reach {
  std::array<uint64_t, kMarbles> jumps;  // a word of the marble's class
  std::array<uint8_t, kMarbles> steps;   // a bit a direction
};

void find_reach(const Position& position, int seat, Reach& reach);

}  // namespace starhop::checkers
