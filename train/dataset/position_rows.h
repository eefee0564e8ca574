#pragma once

#include <absl/container/flat_hash_set.h>

#include "core/encoding.h"
#include "search/score.h"
#include "train/dataset/parquet_file.h"
#include "train/selfplay/replay_game.h"

namespace starhop {

// One row of `export --format positions`. docs/datasets.md describes the fields.
struct PositionRow {
  int64_t game = 0;
  int32_t ply = 0;
  std::string rules;
  int8_t seats = 0;
  std::string board;
  int8_t seat = 0;
  MoveCode move = 0;
  int32_t action = 0;
  float value = NAN;
  bool exploratory = false;
  int8_t outcome = 0;
  int32_t moves_left = 0;
  bool validation = false;

  std::vector<MoveCode> policy_moves;
  std::vector<int32_t> policy_actions;
  std::vector<float> policy;
  uint64_t key = 0;  // the same for the same position under the same rules; not stored

  template <class Visit>
  static void for_each_field(Visit visit) {
    visit("game", &PositionRow::game);
    visit("ply", &PositionRow::ply);
    visit("rules", &PositionRow::rules);
    visit("seats", &PositionRow::seats);
    visit("board", &PositionRow::board);
    visit("seat", &PositionRow::seat);
    visit("move", &PositionRow::move);
    visit("value", &PositionRow::value);
    visit("exploratory", &PositionRow::exploratory);
    visit("outcome", &PositionRow::outcome);
    visit("moves_left", &PositionRow::moves_left);
    visit("validation", &PositionRow::validation);
    visit("policy_moves", &PositionRow::policy_moves);
    visit("policy", &PositionRow::policy);
    visit("action", &PositionRow::action);
    visit("policy_actions", &PositionRow::policy_actions);
  }
};

template <Game G>
void add_position_rows(const GameRecord& game, int64_t game_number, double validation, std::vector<PositionRow>& rows) {
  const bool held_out = game.is_held_out(validation);
  replay_game<G>(game, [&](size_t number, const G& before, G::Move move, const G& /*after*/) {
    std::string board = before.text();
    board.resize(board.find(' '));
    const Score value = game.values[number];
    rows.push_back({.game = game_number,
                    .ply = before.ply(),
                    .rules = game.rules,
                    .seats = static_cast<int8_t>(before.seats()),
                    .board = std::move(board),
                    .seat = static_cast<int8_t>(before.to_move()),
                    .move = before.encode(move),
                    .action = action_of(layout_of(before), before, move),
                    .value = value == kNoScore ? NAN : static_cast<float>(value) / kScoreUnit,
                    .exploratory = std::ranges::binary_search(game.exploratory, static_cast<int32_t>(number)),
                    .outcome = game.outcome[before.to_move()],
                    .moves_left = game.decided_at - static_cast<int32_t>(number),
                    .validation = held_out,
                    .key = before.hash() + static_cast<uint64_t>(before.rules())});

    if (game.candidate_visits.empty() || game.candidate_visits[number].empty()) return;
    const std::vector<int32_t>& visits = game.candidate_visits[number];
    const double total = std::max(std::accumulate(visits.begin(), visits.end(), 0.0), 1.0);
    rows.back().policy_moves = game.candidate_moves[number];
    for (const MoveCode code : game.candidate_moves[number])
      rows.back().policy_actions.push_back(action_of(layout_of(before), before, before.decode(code)));
    for (const int32_t count : visits) rows.back().policy.push_back(static_cast<float>(count / total));
  });
}

// Writes the rows to one Parquet file, and if asked drops those whose position it has had before.
class PositionWriter {
 public:
  PositionWriter(const Path& path, bool unique);

  void add(std::vector<PositionRow> rows);
  // Returns the number of rows.
  int64_t commit(std::string_view game);

 private:
  ParquetFile file_;
  bool unique_;
  absl::flat_hash_set<uint64_t> seen_;
  int64_t rows_ = 0;
};

}  // namespace starhop
