#pragma once

#include <numeric>

#include "core/chinese_checkers/position.h"
#include "search/evaluator.h"

namespace starhop::checkers {

// A seat's lead over the mean of the others, judged by where the marbles stand.
class HandEvaluator {
 public:
  static SeatScores values(const Position& position) {
    const SeatScores costs = seat_costs(position, position.last_mover());
    SeatScores values{};
    for (int seat = 0; seat < position.seats(); ++seat)
      values[seat] = lead_in_parts(costs, seat, position.seats()) >> kWholeBits;
    return values;
  }

  static void score_moves(const Position& position, const Position::MoveList& moves, int seat,
                          MoveScores<Position>& scores) {
    const int mover = position.to_move();
    const int others = position.seats() - 1;
    const Score before = lead_in_parts(seat_costs(position, mover), seat, position.seats());
    const int share = seat == mover ? kWhole : -kWhole / others;
    rank_moves(position, moves, scores);
    for (size_t i = 0; i < moves.size(); ++i) scores[i] = (before + scores[i] * share) >> kWholeBits;
  }

  // What each move gains the mover, which is enough to choose among them.
  static void rank_moves(const Position& position, const Position::MoveList& moves, MoveScores<Position>& scores) {
    const auto& cost = kCost[position.home(position.to_move())];
    for (size_t i = 0; i < moves.size(); ++i) scores[i] = cost[moves[i].from] - cost[moves[i].to];
  }

 private:
  // Leads are worked out in parts that 1, 2, 3 and 5 opponents all divide, so both functions agree to the last bit.
  static constexpr int kWhole = 30;
  static constexpr int kWholeBits = 5;

  // By home point. Stragglers cost the most, and the middle has the most to jump over.
  static constexpr auto kCost = [] {
    std::array<std::array<int16_t, kCells>, kPoints> cost{};
    for (const Cell cell : kBoard.cell) {
      const int distance = kBoard.distance[0][cell];
      Axial at = kBoard.place[cell];
      const int sideways = std::max(2 * at.q + at.r, -2 * at.q - at.r);
      for (int home = 0; home < kPoints; ++home, at = at.turned_clockwise())
        cost[home][at.cell()] = static_cast<int16_t>(32 * distance + 2 * distance * distance + 3 * sideways);
    }
    return cost;
  }();

  static SeatScores seat_costs(const Position& position, int last_mover) {
    const int seats = position.seats();
    const int turn = kScoreUnit / seats;
    SeatScores costs{};
    for (int seat = 0; seat < seats; ++seat) {
      costs[seat] = turn * (seat - last_mover + (seat > last_mover ? 0 : seats));  // the wait for its next move
      for (const Cell cell : position.marbles(seat)) costs[seat] += kCost[position.home(seat)][cell];
    }
    return costs;
  }

  static Score lead_in_parts(const SeatScores& costs, int seat, int seats) {
    const Score total = std::reduce(costs.begin(), costs.end());
    return (total - costs[seat]) * (kWhole / (seats - 1)) - costs[seat] * kWhole;
  }
};

}  // namespace starhop::checkers
