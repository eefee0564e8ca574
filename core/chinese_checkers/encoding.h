#pragma once

#include "core/chinese_checkers/position.h"
#include "core/encoding.h"

namespace starhop {

// A plane for each point that can be a home, and a place for each hole. The board is turned so that the viewer starts
// in point 0.
template <>
struct Encoding<ChineseCheckers> {
  static constexpr int kPlaces = checkers::kHoles;
  static constexpr int kPlaneSize = kPlaces;
  static constexpr bool kMovesOnePiece = true;

  static constexpr int planes(int seats) { return seats <= 3 ? seats : checkers::kPoints; }
  static constexpr int pieces(int seats) { return seats * checkers::kMarbles; }

  // Seat by seat and slot by slot, so a marble keeps its place in the list as it moves.
  static size_t observe(const ChineseCheckers& position, int viewer, Feature* features) {
    using checkers::kPoints;
    const int seats = position.seats();
    const auto& turned = kTurned[position.home(viewer)];
    for (int seat = 0; seat < seats; ++seat) {
      const int plane = seats <= 3 ? (seat - viewer + (seat < viewer ? seats : 0))
                                   : (position.home(seat) - position.home(viewer) + kPoints) % kPoints;
      for (const checkers::Cell cell : position.marbles(seat)) *features++ = plane * kPlaneSize + turned[cell];
    }
    return pieces(seats);
  }

  // Axial coordinates, in which a hole's neighbours are six of the eight squares round it.
  static constexpr GridSquare kGrid = {17, 17};
  static constexpr std::array<GridSquare, 6> kSteps = {{{0, 1}, {1, 0}, {1, -1}, {0, -1}, {-1, 0}, {-1, 1}}};
  static GridSquare square_of(int hole) {
    const checkers::Axial at = checkers::kBoard.place[checkers::kBoard.cell[hole]];
    return {at.r + kGrid.row / 2, at.q + kGrid.column / 2};
  }

  // A pass joins hole 0 to itself.
  static bool joins(int from, int to) {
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
