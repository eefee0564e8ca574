#pragma once

#include "core/chinese_checkers/position.h"
#include "search/network/network.h"

namespace starhop::checkers {

// One input for each marble: the point its owner started in and its hole, both turned so that the viewer starts in
// point 0. The input is 121 * plane + hole, with a plane for each point that can be a home.
struct PlainInputs {
  static constexpr std::string_view kName = "plain";
  static constexpr int kMostActive = kMaxSeats * kMarbles;
  // Whoever owns a marble, it can be jumped over, so the planes learn part of their weights together.
  static constexpr int kPlaneSize = kHoles;

  static constexpr int planes(int seats) { return seats <= 3 ? seats : kPoints; }
  static constexpr int count(int seats) { return planes(seats) * kHoles; }
  static constexpr int active(int seats) { return seats * kMarbles; }

  // A marble keeps its place in this list as it moves.
  static void list(const Position& position, int viewer, Input* inputs) {
    const int seats = position.seats();
    const auto& turned = kTurned[position.home(viewer)];
    for (int seat = 0; seat < seats; ++seat) {
      const int plane = seats <= 3 ? (seat - viewer + (seat < viewer ? seats : 0))
                                   : (position.home(seat) - position.home(viewer) + kPoints) % kPoints;
      for (const Cell cell : position.marbles(seat)) *inputs++ = plane * kHoles + turned[cell];
    }
  }

  // As the mover sees it.
  static InputChange change(const Position& position, Move move) {
    const auto& turned = kTurned[position.home(position.to_move())];
    return {turned[move.from], turned[move.to]};
  }

 private:
  // By the viewer's home point: the hole that a cell is to that viewer.
  static constexpr auto kTurned = [] {
    std::array<std::array<uint8_t, kCells>, kPoints> turned{};
    for (int hole = 0; hole < kHoles; ++hole) {
      Axial at = kBoard.place[kBoard.cell[hole]];
      for (int home = 0; home < kPoints; ++home, at = at.turned_clockwise()) turned[home][at.cell()] = hole;
    }
    return turned;
  }();
};

}  // namespace starhop::checkers
