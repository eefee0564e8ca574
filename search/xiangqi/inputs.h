#pragma once

#include "core/xiangqi/position.h"
#include "search/network/network.h"

namespace starhop::xiangqi {

// One input for each of the 32 pieces: 91 * plane + point, with the board turned so that the viewer is at the bottom.
// The viewer's seven kinds have the first planes. A captured piece is on point 90.
struct PlainInputs {
  static constexpr std::string_view kName = "plain";
  static constexpr int kMostActive = kNoSlot;
  static constexpr int kPlaneSize = kPoints + 1;

  static constexpr int count(int /*seats*/) { return 2 * kKinds * kPlaneSize; }
  static constexpr int active(int /*seats*/) { return kMostActive; }

  static void list(const Position& position, int viewer, Input* inputs) {
    for (Slot slot = 0; slot < kNoSlot; ++slot) {
      const uint8_t point = seen_by(viewer, position.square_of(slot)) - kFirstSquare;
      inputs[slot] = kPlaneStart[viewer][slot] + std::min<uint8_t>(point, kPoints);
    }
  }

 private:
  static constexpr auto kPlaneStart = [] {
    std::array<std::array<Input, kNoSlot>, 2> start{};
    for (const int viewer : {kRed, kBlack})
      for (Slot slot = 0; slot < kNoSlot; ++slot)
        start[viewer][slot] = ((side_of(slot) ^ viewer) * kKinds + kind_of(slot)) * kPlaneSize;
    return start;
  }();
};

}  // namespace starhop::xiangqi
