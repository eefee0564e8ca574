#pragma once

#include "core/position_history.h"
#include "train/selfplay/game_record.h"

namespace starhop {

// Throws InputError if it is more than a game may have.
void check_move_count(size_t moves);
// Throws InputError unless the lists in the record have lengths that fit together.
void check_lengths(const GameRecord& game, int seats);

// Throws InputError unless the game's result is the one that was `found`.
void check_result(const GameRecord& game, const GameRecord& found);

// The result at the end of this history. A stored game keeps the ruling that an earlier version gave it.
template <Game G>
Result stored_ruling(const GameRecord& game, const PositionHistory<G>& history) {
  const Result result = history.result();
  if constexpr (requires { &G::judge_as_version_1; })
    if (result.over() && game.ending != Ending::kNone && game.ending != result.ending)
      return G::judge_as_version_1(history.positions());
  return result;
}

// Plays a recorded game through, calling visit(number, position before, move, position after) for each move, and
// returns a record that holds just the result. Throws InputError if a move is illegal.
template <Game G, class Visit>
GameRecord play_through(const GameRecord& game, Visit visit) {
  PositionHistory<G> history(start_of<G>(game));
  const int seats = history.position().seats();
  check_lengths(game, seats);
  history.reserve_ahead(game.moves.size());

  GameRecord found{.outcome = std::vector<int8_t>(seats),
                   .decided_at = static_cast<int32_t>(game.moves.size()),
                   .finished_at = std::vector<int32_t>(seats, kNull<int32_t>)};
  // The people who played an imported game were not bound by these rulings.
  const bool is_unruled = Duel<G> && (game.ending == Ending::kDeclared || game.ending == Ending::kPlayedOn);
  if (const Result result = is_unruled ? Result{} : history.result(); result.over()) {
    if (Race<G> || !game.moves.empty()) throw InputError("it is over before its first move");
    found.note(result, 0);
  }
  bool may_go_on = true;
  size_t number = 0;
  try {
    for (; number < game.moves.size(); ++number) {
      if (!may_go_on) throw InputError("the game is already over");
      const G& before = history.position();
      const auto move = before.decode(game.moves[number]);
      history.play(move);
      if (const Result result = is_unruled ? Result{} : stored_ruling(game, history); result.over())
        may_go_on = found.note(result, number + 1) && Race<G>;
      visit(number, before, move, history.position());
    }
  } catch (const InputError& error) {
    throw InputError("move {}: {}", number + 1, error.what());
  }

  if (is_unruled) found.note({game.ending, game.ending == Ending::kDeclared ? game.winner() : kNoSeat}, number);
  if (found.ending == Ending::kNone && game.is_forfeit()) found.set_forfeit(history.position().to_move(), game.ending);
  if (found.ending == Ending::kNone && game.ending == Ending::kAdjudicated)
    found.set_result({game.ending, game.winner()});
  if (found.ending == Ending::kNone) found.ending = Ending::kUnfinished;
  return found;
}

// The same, and the game's result is checked too.
template <Game G, class Visit>
void replay_game(const GameRecord& game, Visit visit) {
  check_result(game, play_through<G>(game, visit));
}

}  // namespace starhop
