#pragma once

#include <bit>

#include "train/selfplay/game_record.h"

namespace starhop {

// The seats that share a game's one point in ratings. An unfinished race is adjudicated to those nearest to finishing,
// or a player could draw every game by blocking a target. Any other game goes to all who did not lose it.
template <Game G>
SeatSet scoring_seats(const GameRecord& game) {
  std::array<float, kMaxSeats> behind{};
  for (int seat = 0; seat < game.seats(); ++seat) behind[seat] = game.outcome[seat] < 0;
  if constexpr (Race<G>) {
    if (game.ending == Ending::kUnfinished) {
      G position = start_of<G>(game);
      for (const MoveCode code : game.moves) position.play(position.decode(code));
      for (int seat = 0; seat < game.seats(); ++seat) behind[seat] = position.moves_to_go(seat);
    }
  }
  const float least = *std::min_element(behind.begin(), behind.begin() + game.seats());
  SeatSet seats = 0;
  for (int seat = 0; seat < game.seats(); ++seat) seats |= (behind[seat] == least) << seat;
  return seats;
}

// Whether an unfinished game's point went to fewer than all of its seats.
inline bool is_adjudicated(const GameRecord& game, SeatSet scoring) {
  return game.ending == Ending::kUnfinished && std::popcount(scoring) < game.seats();
}

}  // namespace starhop
