#pragma once

#include <bit>

#include "search/score.h"
#include "search/xiangqi/move_history.h"

namespace starhop::xiangqi {

// How far searches have lately come out above the static evaluation, in positions that share a part of this one: the
// soldiers and defenders, Red's other pieces, or Black's.
class CorrectionHistory {
 public:
  void clear() { errors_ = {}; }

  // `weight` is in 1024ths.
  Score correction(const Position& position, int weight) const {
    int sum = 0;
    for (const size_t place : places_of(position)) sum += errors_[place];
    return sum * weight / 1024;
  }

  // `error` is what is left after the correction. Deeper searches count for more.
  void update(const Position& position, Score error, int depth) {
    const int bonus = std::clamp(error * depth / 8, -kLimit / 4, kLimit / 4);
    for (const size_t place : places_of(position)) add_bonus(errors_[place], bonus, kLimit);
  }

 private:
  static constexpr int kLimit = 1024;
  static constexpr int kBits = 14;

  static std::array<size_t, 3> places_of(const Position& position) {
    // A side's first eight slots are soldiers and defenders. The rest are the attackers, the general and an elephant.
    const auto [red_front, red_rest, black_front, black_rest] =
        std::bit_cast<std::array<uint64_t, 4>>(position.squares());
    const auto place = [&](uint64_t squares, uint64_t multiplier) {
      return (squares * multiplier >> (64 - kBits)) ^ position.to_move();
    };
    return {place(red_front ^ std::rotl(black_front, 4), 0x9e37'79b9'7f4a'7c15), place(red_rest, 0xbf58'476d'1ce4'e5b9),
            place(black_rest, 0x94d0'49bb'1331'11eb)};
  }

  std::array<int16_t, 1 << kBits> errors_{};
};

}  // namespace starhop::xiangqi
