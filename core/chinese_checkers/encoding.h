#pragma once

#include "core/chinese_checkers/position.h"
#include "core/encoding.h"

namespace starhop {

// A plane for each point that can be a home, and a place for each hole. The board is turned so that the viewer starts
// in point 0.
template <>
struct Encoding<ChineseCheckers> {
  static constexpr bool kMovesOnePiece = true;

  // The grid is in axial coordinates, where a hole's neighbours are six of the eight squares round it.
  static BoardLayout layout(const ChineseCheckers& position) {
    using namespace checkers;
    BoardLayout layout{.planes = planes(position.seats()),
                       .plane_size = kHoles,
                       .pieces = position.seats() * kMarbles,
                       .grid = {17, 17},
                       .steps = {{0, 1}, {1, 0}, {1, -1}, {0, -1}, {-1, 0}, {-1, 1}}};
    for (const Cell cell : kBoard.cell) layout.squares.push_back({kBoard.place[cell].r + 8, kBoard.place[cell].q + 8});
    return layout;
  }

  static constexpr int planes(int seats) { return seats <= 3 ? seats : checkers::kPoints; }

  // Seat by seat and slot by slot, so a marble keeps its place in the list as it moves.
  static size_t observe(const ChineseCheckers& position, int viewer, Feature* features) {
    using checkers::kPoints;
    const int seats = position.seats();
    const auto& turned = kTurned[position.home(viewer)];
    for (int seat = 0; seat < seats; ++seat) {
      const int plane = seats <= 3 ? (seat - viewer + (seat < viewer ? seats : 0))
                                   : (position.home(seat) - position.home(viewer) + kPoints) % kPoints;
      for (const checkers::Cell cell : position.marbles(seat)) *features++ = plane * checkers::kHoles + turned[cell];
    }
    return seats * checkers::kMarbles;
  }

  // A pass joins hole 0 to itself.
  static bool joins(const ChineseCheckers& /*position*/, int from, int to) {
    using checkers::kBoard;
    const auto gap = kBoard.place[kBoard.cell[to]] - kBoard.place[kBoard.cell[from]];
    return from == to ? from == 0 : gap.length() == 1 || gap.parity() == 0;
  }

  static std::pair<int, int> endpoints(const ChineseCheckers& position, checkers::Move move) {
    const auto& turned = kTurned[position.home(position.to_move())];
    return {turned[move.from], turned[move.to]};
  }

  // By the viewer's home point: the hole that a cell is to that viewer.
  static constexpr auto kTurned = [] {
    using namespace checkers;
    std::array<std::array<uint8_t, kCells>, kPoints> turned{};
    for (int hole = 0; hole < kHoles; ++hole) {
      Axial at = kBoard.place[kBoard.cell[hole]];
      for (int home = 0; home < kPoints; ++home, at = at.turned_clockwise()) turned[home][at.cell()] = hole;
    }
    return turned;
  }();
};

}  // namespace starhop
