// Who attacks a square. These take the occupied squares apart from the position, to ask about moves not yet made.
#pragma once

#include "core/xiangqi/position.h"

namespace starhop::xiangqi {

// Calls visit(slot, path, screens) for each of the `pieces` that attacks `target` if exactly `screens` pieces stand on
// its `path`.
template <class Visit>
[[gnu::always_inline]] inline void for_each_aiming(const Position& position, Bitboard pieces, Square target,
                                                   Visit visit) {
  for (pieces &= kBoard.near[target]; pieces != 0;) {
    const Square from = take_first(pieces);
    const Slot slot = position.slot_at(from);
    const Kind kind = kind_of(slot);
    if ((kBoard.reach[side_of(slot)][kind][from] & kBoard.bit[target]) != 0)
      visit(slot, kBoard.path(kind, from, target), kind == kCannon ? 1 : 0);
  }
}

// Of the `pieces`, or kNoSlot.
[[gnu::always_inline]] inline Slot cheapest_attacker(const Position& position, Bitboard pieces, Square target,
                                                     Bitboard occupied) {
  Slot cheapest = kNoSlot;
  for_each_aiming(position, pieces, target, [&](Slot slot, Bitboard path, int screens) {
    const Bitboard in_way = path & occupied;
    const bool attacks = (in_way != 0) == (screens != 0) && (in_way & (in_way - 1)) == 0;
    cheapest = std::min(cheapest, attacks ? slot : kNoSlot);
  });
  return cheapest;
}

}  // namespace starhop::xiangqi
