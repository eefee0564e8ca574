#pragma once

#include "core/chinese_checkers/position.h"
#include "core/encoding.h"

namespace starhop {

// A plane for each point that can be a home, and a place for each hole. The board is turned so that the viewer starts
// in point 0.
template <>
struct Encoding<ChineseCheckers> {
  static constexpr bool kMovesOnePiece = true;

  static constexpr int planes(int seats) { return seats <= 3 ? seats : checkers::kPoints; }

  // On the grid, a hole's neighbours are six of the eight squares round it.
  static BoardLayout layout(const ChineseCheckers& position) {
    using namespace checkers;
    constexpr int kStarRadius = 8;
    const Board& board = position.board();
    const int side = board.is_star() ? 2 * kStarRadius + 1 : board.side;
    BoardLayout layout{.planes = planes(position.seats()),
                       .plane_size = board.holes,
                       .pieces = position.seats() * board.marbles,
                       .grid = {side, side},
                       .steps = {{0, 1}, {1, 0}, {1, -1}, {0, -1}, {-1, 0}, {-1, 1}}};
    for (const Cell cell : board.cells()) {
      const Axial at = board.place[cell];
      const auto [x, y] = Board::diamond_coordinates(at);
      layout.squares.push_back(board.is_star() ? GridSquare{at.r + kStarRadius, at.q + kStarRadius} : GridSquare{y, x});
    }
    return layout;
  }

  // A pass joins hole 0 to itself.
  static bool joins(const ChineseCheckers& position, int from, int to) {
    const checkers::Board& board = position.board();
    const auto gap = board.place[board.cell[to]] - board.place[board.cell[from]];
    return from == to ? from == 0 : gap.length() == 1 || gap.parity() == 0;
  }

  // Seat by seat and slot by slot, so a marble keeps its place in the list as it moves.
  static size_t observe(const ChineseCheckers& position, int viewer, Feature* features) {
    using namespace checkers;
    const Board& board = position.board();
    const int seats = position.seats();
    const auto& turned = board.turned[position.home(viewer)];
    const auto list = [&](int marbles, int holes) {
      for (int seat = 0; seat < seats; ++seat) {
        const int plane = seats <= 3 ? (seat - viewer + (seat < viewer ? seats : 0))
                                     : (position.home(seat) - position.home(viewer) + kPoints) % kPoints;
        for (int slot = 0; slot < marbles; ++slot) *features++ = plane * holes + turned[position.slots(seat)[slot]];
      }
      return seats * marbles;
    };
    return board.is_star() ? list(kMarbles, kHoles) : list(board.marbles, board.holes);  // the first is unrolled
  }

  static std::pair<int, int> endpoints(const ChineseCheckers& position, checkers::Move move) {
    const auto& turned = position.board().turned[position.home(position.to_move())];
    return {turned[move.from], turned[move.to]};
  }
};

}  // namespace starhop
