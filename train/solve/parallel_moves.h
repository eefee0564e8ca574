// The moves of one placement against a thousand placements of the other seat at once, each of which has a bit.
#pragma once

#include "search/chinese_checkers/placements.h"

namespace starhop::checkers {

struct alignas(64) Lanes {
  static constexpr size_t kWords = 16;
  static constexpr size_t kCount = 64 * kWords;

  std::array<uint64_t, kWords> words;

  void flip(size_t lane) { words[lane / 64] ^= uint64_t{1} << (lane % 64); }
};

// By hole.
struct HoleLinks {
  struct Jump {
    uint8_t over;
    uint8_t to;
  };

  StackList<uint8_t, kDirections> steps;
  StackList<Jump, kDirections> jumps;
};

struct MoveQuery {
  std::span<const HoleLinks> links;
  Placements::Holes own;
  // By slot and destination, and for a pass: the blocks of lanes in which that move is wanted. In a lane where the two
  // seats would overlap, none is.
  std::array<std::array<const Lanes*, Placements::kMostHoles>, Placements::kMostMarbles> wanted;
  const Lanes* wanted_pass;
};

// Those of the `open` lanes of one block in which a wanted move is legal. `others` is by hole, and has the lanes in
// which the other seat holds it.
Lanes find_wanted_moves(const MoveQuery& query, size_t block, const Lanes* others, const Lanes& open);

}  // namespace starhop::checkers
