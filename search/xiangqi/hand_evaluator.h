#pragma once

#include "core/xiangqi/position.h"
#include "search/evaluator.h"

namespace starhop::xiangqi {

// Material, and how active each piece is where it stands. The unit is a soldier.
class HandEvaluator {
 public:
  static SeatScores values(const Position& position) {
    Score red = 0;
    for (Slot slot = 0; slot < kSlotsOfSide; ++slot)
      red +=
          value(slot, position.square_of(slot)) - value(slot + kSlotsOfSide, position.square_of(slot + kSlotsOfSide));
    return {red, -red};
  }

  static void score_moves(const Position& position, const Position::MoveList& moves, int seat,
                          MoveScores<Position>& scores) {
    const Score before = values(position)[seat];
    rank_moves(position, moves, scores);
    for (size_t i = 0; i < moves.size(); ++i)
      scores[i] = before + (seat == position.to_move() ? scores[i] : -scores[i]);
  }

  static void rank_moves(const Position& position, const Position::MoveList& moves, MoveScores<Position>& scores) {
    for (size_t i = 0; i < moves.size(); ++i) {
      const auto [from, to] = moves[i];
      const Slot victim = position.slot_at(to);
      scores[i] = value(position.slot_at(from), to) - value(position.slot_at(from), from) +
                  (victim == kNoSlot ? 0 : value(victim, to));
    }
  }

 private:
  static Score value(Slot slot, Square square) { return kValue[kind_of(slot)][seen_by(side_of(slot), square)]; }

  // For Red.
  static constexpr auto kValue = [] {
    const auto hundredths = [](Kind kind, int file, int rank) {
      const int central = std::min(file, kFiles - 1 - file);
      const int advanced = std::min(rank, 14 - rank);  // the last ranks are behind the general
      switch (kind) {
        case kSoldier:
          return rank < 5 ? 50 + 15 * (rank - 3) + 30 * (central == 4) : rank == 9 ? 70 : 110 + central * 3 * advanced;
        case kAdvisor:
        case kElephant:
          return 190 + 25 * (central == 4);
        case kHorse:
          return 370 + 18 * std::min(central, 2) + 11 * advanced - 60 * (central == 4 && rank < 2);
        case kCannon:
          return 445 + 4 * central + 20 * (central == 4);
        case kChariot:
          return 900 + 14 * std::min(central, 3) + 14 * std::min(rank, 4);
        case kGeneral:
          break;
      }
      return 15 * (central - 4) - 45 * rank;
    };
    std::array<BySquare<int16_t>, kKinds> value{};
    for (int kind = 0; kind < kKinds; ++kind)
      for (Square at = kFirstSquare; at < kEndSquare; ++at)
        value[kind][at] = hundredths(static_cast<Kind>(kind), file_of(at), rank_of(at)) * kScoreUnit / 100;
    return value;
  }();
};

}  // namespace starhop::xiangqi
