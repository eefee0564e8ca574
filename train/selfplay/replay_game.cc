#include "train/selfplay/replay_game.h"

namespace starhop {

void check_move_count(size_t moves) {
  constexpr size_t kMostMoves = 100'000;
  if (moves > kMostMoves) throw InputError("it has {} moves, and the limit is {}", moves, kMostMoves);
}

void check_lengths(const GameRecord& game, int seats) {
  const auto require = [](std::string_view field, size_t length, size_t wanted, bool may_be_empty = false) {
    if (length != wanted && (length > 0 || !may_be_empty))
      throw InputError("{} has {} entries where {} are needed", field, length, wanted);
  };
  const size_t moves = game.moves.size();
  if (!game.outcome.empty()) require("outcome", game.outcome.size(), seats);
  check_move_count(moves);
  if (game.start_ply < 0 || game.start_ply > kLatestStartPly)
    throw InputError("start_ply must be from 0 to {}", kLatestStartPly);
  require("players", game.players.size(), seats);
  require("values", game.values.size(), moves);
  require("scores", game.scores.size(), moves, true);
  require("depths", game.depths.size(), moves, true);
  require("nodes", game.nodes.size(), moves, true);
  require("microseconds", game.microseconds.size(), moves, true);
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

void check_result(const GameRecord& game, const GameRecord& found) {
  const auto require = [](std::string_view field, const auto& recorded, const auto& replayed) {
    if (recorded != replayed) throw InputError("its {} is {}, but its moves give {}", field, recorded, replayed);
  };
  require("ending", name_of(game.ending), name_of(found.ending));
  require("outcome", game.outcome, found.outcome);
  require("decided_at", game.decided_at, found.decided_at);
  require("finished_at", game.finished_at, found.finished_at);
}

}  // namespace starhop
