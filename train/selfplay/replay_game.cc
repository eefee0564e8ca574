#include "train/selfplay/replay_game.h"

namespace starhop {

void check_lengths(const GameRecord& game, int seats) {
  const auto require = [](std::string_view field, size_t length, size_t wanted, bool may_be_empty = false) {
    if (length != wanted && !(may_be_empty && length == 0))
      throw InputError("{} has {} entries where {} are needed", field, length, wanted);
  };
  const size_t moves = game.moves.size();
  require("players", game.players.size(), seats);
  require("values", game.values.size(), moves);
  require("seat_values", game.seat_values.size(), moves, true);
  for (const auto& values : game.seat_values) require("an entry of seat_values", values.size(), seats, true);
  require("candidate_moves", game.candidate_moves.size(), moves, true);
  require("candidate_scores", game.candidate_scores.size(), game.candidate_moves.size());
  require("candidate_visits", game.candidate_visits.size(), game.candidate_moves.size());
  for (size_t i = 0; i < game.candidate_moves.size(); ++i) {
    require("an entry of candidate_scores", game.candidate_scores[i].size(), game.candidate_moves[i].size(), true);
    require("an entry of candidate_visits", game.candidate_visits[i].size(), game.candidate_moves[i].size(), true);
  }
  int32_t previous = -1;
  for (const int32_t number : game.exploratory) {
    if (number <= previous || std::cmp_greater_equal(number, moves))
      throw InputError("exploratory must hold rising move numbers below {}", moves);
    previous = number;
  }
}

}  // namespace starhop
