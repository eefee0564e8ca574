#pragma once

#include "core/encoding.h"
#include "core/xiangqi/position.h"

namespace starhop {

// A plane for each of the viewer's seven kinds and then the other side's, with the board turned so that the viewer is
// at the bottom. A captured piece is at place 90.
template <>
struct Encoding<Xiangqi> {
  static constexpr int kPlaces = xiangqi::kPoints;
  static constexpr int kPlaneSize = kPlaces + 1;
  static constexpr bool kMovesOnePiece = false;

  static constexpr int kPlanes = 2 * xiangqi::kKinds;

  static BoardLayout layout(const Xiangqi& /*position*/) {
    using namespace xiangqi;
    BoardLayout layout{.planes = kPlanes,
                       .plane_size = kPlaneSize,
                       .pieces = kNoSlot,
                       .grid = {kRanks, kFiles},
                       .steps = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}}};
    for (int point = 0; point < kPlaces; ++point) layout.squares.push_back({point / kFiles, point % kFiles});
    return layout;
  }

  static size_t observe(const Xiangqi& position, int viewer, Feature* features) {
    using namespace xiangqi;
    for (Slot slot = 0; slot < kNoSlot; ++slot) {
      const uint8_t point = seen_by(viewer, position.square_of(slot)) - kFirstSquare;
      features[slot] = kPlaneStart[viewer][slot] + std::min<uint8_t>(point, kPlaces);
    }
    return kNoSlot;
  }

  static bool joins(const Xiangqi& /*position*/, int from, int to) {
    using namespace xiangqi;
    Bitboard reach = 0;
    for (int kind = 0; kind < kKinds; ++kind)
      if ((kBoard.allowed[kRed][kind] & kBoard.bit[kFirstSquare + from]) != 0)
        reach |= kBoard.reach[kRed][kind][kFirstSquare + from];
    return (reach & kBoard.bit[kFirstSquare + to]) != 0;
  }

  static std::pair<int, int> endpoints(const Xiangqi& position, xiangqi::Move move) {
    using namespace xiangqi;
    return {seen_by(position.to_move(), move.from) - kFirstSquare, seen_by(position.to_move(), move.to) - kFirstSquare};
  }

 private:
  static constexpr auto kPlaneStart = [] {
    using namespace xiangqi;
    std::array<std::array<Feature, kNoSlot>, 2> start{};
    for (const int viewer : {kRed, kBlack})
      for (Slot slot = 0; slot < kNoSlot; ++slot)
        start[viewer][slot] = ((side_of(slot) ^ viewer) * kKinds + kind_of(slot)) * kPlaneSize;
    return start;
  }();
};

}  // namespace starhop
