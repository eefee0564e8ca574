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
    const auto& cost = kCost[position.board().side][position.home(position.to_move())];
    for (size_t i = 0; i < moves.size(); ++i) scores[i] = cost[moves[i].from] - cost[moves[i].to];
  }

 private:
  // Leads are worked out in parts that 1, 2, 3 and 5 opponents all divide, so both functions agree to the last bit.
  static constexpr int kWhole = 30;
  static constexpr int kWholeBits = 5;

  // By Board::side and home point.
  using Costs = std::array<std::array<std::array<int16_t, kCells>, kPoints>, Diamond::kLongestSide + 1>;
  static const Costs kCost;

  static SeatScores seat_costs(const Position& position, int last_mover) {
    const int seats = position.seats();
    const int turn = kScoreUnit / seats;
    SeatScores costs{};
    for (int seat = 0; seat < seats; ++seat) {
      costs[seat] = turn * (seat - last_mover + (seat > last_mover ? 0 : seats));  // the wait for its next move
      const auto& cost = kCost[position.board().side][position.home(seat)];
      for (int slot = 0; slot < kMarbles; ++slot)
        costs[seat] += cost[position.slots(seat)[slot]];  // 0 for a spare slot
    }
    return costs;
  }

  static Score lead_in_parts(const SeatScores& costs, int seat, int seats) {
    const Score total = std::reduce(costs.begin(), costs.end());
    return (total - costs[seat]) * (kWhole / (seats - 1)) - costs[seat] * kWhole;
  }
};

}  // namespace starhop::checkers
