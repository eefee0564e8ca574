#pragma once

#include <limits>
#include <string>
#include <vector>

#include "core/game.h"

namespace starhop {

// The least value of a signed type stands for "none", and is stored as null.
template <std::signed_integral Int>
inline constexpr Int kNull = std::numeric_limits<Int>::min();

// The tag of a game in which every move that was played is among the candidates, with a score.
inline constexpr std::string_view kAnnotatorTag = "Annotator";

// One game of any kind, as a dataset's row holds it. docs/datasets.md describes the fields.
struct GameRecord {
  std::string rules;
  std::string start;
  int32_t start_ply = 0;
  std::vector<std::string> players;
  int64_t seed = 0;
  int64_t index = 0;
  std::vector<MoveCode> moves;
  std::vector<int16_t> values;
  std::vector<int32_t> exploratory;
  std::vector<int8_t> outcome;
  Ending ending = Ending::kNone;
  int32_t decided_at = 0;
  std::vector<int32_t> finished_at;

  std::vector<std::string> tags;  // NAME=VALUE, for what else an imported record says of the game
  // An entry for each move, or empty if not recorded.
  std::vector<std::vector<int16_t>> seat_values;
  std::vector<std::vector<MoveCode>> candidate_moves;
  std::vector<std::vector<int16_t>> candidate_scores;
  std::vector<std::vector<int32_t>> candidate_visits;
  std::vector<int16_t> scores;  // each in its player's own unit
  std::vector<int16_t> depths;
  std::vector<int64_t> nodes;
  std::vector<int64_t> microseconds;

  // Its values may be Starhop 0.1.0's, of which some are wrong. This is kept in a shard's metadata, not in a column.
  bool legacy_values = false;

  int seats() const { return static_cast<int>(outcome.size()); }
  int winner() const;
  // A loss on time is one too.
  bool is_forfeit() const { return ending == Ending::kForfeit || ending == Ending::kOutOfTime; }
  // The winner, unless it won by a forfeit. This is what counts of wins use.
  int winner_by_play() const { return is_forfeit() ? kNoSeat : winner(); }
  bool is_drawn() const;
  // A position with its move and its value, and nothing of what followed.
  bool is_lone_position() const { return moves.size() == 1 && ending == Ending::kUnfinished; }
  std::optional<std::string_view> tag(std::string_view name) const;
  bool has_move_statistics() const {
    return !(scores.empty() && depths.empty() && nodes.empty() && microseconds.empty());
  }
  // Records a result that came after so many moves. The first is the game's. Returns whether a race could go on.
  bool note(Result result, size_t moves_played);
  // These end the game off the board.
  void set_forfeit(int seat, Ending cause);
  void set_result(Result result);

  // The same for games with the same rules, start and moves.
  uint64_t fingerprint() const;
  // Whether it falls in a validation set of that size. Copies of a game fall on the same side.
  bool is_held_out(double fraction) const;

  bool operator==(const GameRecord&) const = default;

  // Calls visit(name, pointer to member) for each field, so that every format stores the same ones.
  template <class Visit>
  static void for_each_field(Visit visit) {
    visit("rules", &GameRecord::rules);
    visit("start", &GameRecord::start);
    visit("start_ply", &GameRecord::start_ply);
    visit("players", &GameRecord::players);
    visit("seed", &GameRecord::seed);
    visit("index", &GameRecord::index);
    visit("moves", &GameRecord::moves);
    visit("values", &GameRecord::values);
    visit("exploratory", &GameRecord::exploratory);
    visit("outcome", &GameRecord::outcome);
    visit("ending", &GameRecord::ending);
    visit("decided_at", &GameRecord::decided_at);
    visit("finished_at", &GameRecord::finished_at);
    visit("tags", &GameRecord::tags);
    visit("seat_values", &GameRecord::seat_values);
    visit("candidate_moves", &GameRecord::candidate_moves);
    visit("candidate_scores", &GameRecord::candidate_scores);
    visit("candidate_visits", &GameRecord::candidate_visits);
    visit("scores", &GameRecord::scores);
    visit("depths", &GameRecord::depths);
    visit("nodes", &GameRecord::nodes);
    visit("microseconds", &GameRecord::microseconds);
  }

  // Those of version 2. A table need not have them.
  static bool is_later_field(std::string_view name) {
    return name == "scores" || name == "depths" || name == "nodes" || name == "microseconds";
  }
};

template <Game G>
G start_of(const GameRecord& game) {
  return in_context("start", [&] { return G::parse(game.start, parse_rules<G>(game.rules), game.start_ply); });
}

}  // namespace starhop
