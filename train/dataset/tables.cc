#include "train/dataset/tables.h"

#include <nlohmann/json.hpp>

#include "core/support/json_depth.h"
#include "search/games.h"
#include "train/dataset/columns.h"
#include "train/dataset/dataset_writer.h"
#include "train/dataset/parquet_reader.h"
#include "train/dataset/position_rows.h"
#include "train/dataset/written_game.h"

namespace starhop {
namespace {

// pandas and pyarrow copy the note of the shard that a table came from.
nlohmann::json inherited_note(const parquet::arrow::FileReader& reader) {
  const auto& notes = reader.parquet_reader()->metadata()->key_value_metadata();
  if (!notes || !notes->Contains(ParquetFile::kNoteKey)) return nlohmann::json::object();
  return nlohmann::json::parse(shallow_json(*notes->Get(ParquetFile::kNoteKey)));
}

bool may_have_legacy_values(const nlohmann::json& note) {
  return note.value("format", "") == "starhop-games" &&
         (!note.contains("legacy_values") || !note["legacy_values"].empty());
}

std::string position_of(const PositionRow& row) {
  const bool is_fen = row.board.contains('/');
  return is_fen ? fmt::format("{} {}", row.board, row.seat == 0 ? 'w' : 'b')
                : fmt::format("{} {}", row.board, row.seat);
}

// Makes games of one table's rows, a batch at a time.
class TableRows {
 public:
  explicit TableRows(const arrow::Schema& schema) : schema_(schema) {
    if (has("moves") ? !has("start") : !has("board") || !has("seat"))
      throw InputError("a table needs the columns start and moves if it holds games, or board and seat if positions");
  }

  std::string game_of(const arrow::Table& first_row) const {
    const std::string position =
        has("moves") ? from_table<GameRecord>(first_row)[0].start : position_of(from_table<PositionRow>(first_row)[0]);
    return Games::of_position(position, std::string(Games::kNames[0]));
  }

  template <Game G>
  void add(const arrow::Table& table, bool has_legacy_values, DatasetWriter& writer) const {
    const auto add_row = [&](auto make_game) {
      try {
        GameRecord game = make_game();
        game.legacy_values = has_legacy_values;
        if (game.rules.empty()) game.rules = G::kRuleNames[0];
        fill_in<G>(game, start_of<G>(game).seats());
        if (!has("game") && !has("index")) game.index = writer.games();
        writer.add(std::move(game));
      } catch (const InputError& error) {
        throw InputError("row {}: {}", writer.games(), error.what());
      }
    };
    if (has("moves")) {
      for (GameRecord& game : from_table<GameRecord>(table)) add_row([&] { return std::move(game); });
    } else {
      for (const PositionRow& row : from_table<PositionRow>(table)) add_row([&] { return lone_position<G>(row); });
    }
  }

 private:
  bool has(const char* column) const { return schema_.GetFieldIndex(column) >= 0; }

  template <Game G>
  GameRecord lone_position(const PositionRow& row) const {
    constexpr float kPolicyParts = 1 << 20;
    if (row.seat < 0 || row.seat >= (Duel<G> ? 2 : kMaxSeats)) throw InputError("there is no seat {}", row.seat);
    GameRecord game{.rules = row.rules.empty() ? std::string(G::kRuleNames[0]) : row.rules,
                    .start = position_of(row),
                    .start_ply = row.ply,
                    .index = row.game};
    const G position = start_of<G>(game);
    game.moves = {position.encode(move_of(position, row))};
    game.values = {static_cast<int16_t>(
        std::isnan(row.value) ? kNoScore
                              : std::lround(std::clamp<float>(row.value * kScoreUnit, -kWinScore, kWinScore)))};
    if (row.exploratory || !(has("move") || has("action"))) game.exploratory = {0};
    if (has("outcome")) game.tags.push_back(fmt::format("{}={}", kOutcomeTag, row.outcome));
    if (has("moves_left")) game.tags.push_back(fmt::format("{}={}", kMovesLeftTag, row.moves_left));
    if (row.policy.empty()) return game;

    game.candidate_moves = {row.policy_moves};
    game.candidate_scores.resize(1);
    game.candidate_visits.resize(1);
    for (const float share : row.policy) {
      if (std::isnan(share) || share < 0 || share > 1) throw InputError("policy must hold shares from 0 to 1");
      game.candidate_visits[0].push_back(static_cast<int32_t>(share * kPolicyParts));
    }
    return game;
  }

  // Any legal one, if the table has none.
  template <Game G>
  G::Move move_of(const G& position, const PositionRow& row) const {
    typename G::MoveList moves;
    position.legal_moves(moves);
    if (moves.empty()) throw InputError("the game is already over");
    const auto by_action = find_action(layout_of(position), position, moves, row.action);
    if (has("action") && !by_action) throw InputError("action {} is not legal", row.action);
    if (has("action") && has("move") && position.encode(*by_action) != row.move)
      throw InputError("its move and its action differ");
    return has("action") ? *by_action : has("move") ? position.decode(row.move) : moves[0];
  }

  const arrow::Schema& schema_;
};

}  // namespace

void convert_table(const Path& file, const Path& folder) {
  constexpr int64_t kRowsInBatch = 4096;
  with_parquet_reader(file, [&](parquet::arrow::FileReader& reader) {
    reader.set_batch_size(kRowsInBatch);
    PARQUET_ASSIGN_OR_THROW(const auto batches, reader.GetRecordBatchReader());
    const std::shared_ptr<arrow::Schema> schema = batches->schema();
    const TableRows rows(*schema);
    const bool has_legacy_values = may_have_legacy_values(inherited_note(reader));

    std::optional<DatasetWriter> writer;
    std::string game;
    for (const auto& next : *batches) {
      throw_if_interrupted();
      PARQUET_ASSIGN_OR_THROW(const auto batch, next);
      PARQUET_ASSIGN_OR_THROW(const auto table, arrow::Table::FromRecordBatches({batch}));
      if (table->num_rows() == 0) continue;
      if (!writer)
        writer.emplace(folder, game = rows.game_of(*table->Slice(0, 1)), Settings{{"table", file.string()}}, 0,
                       HUGE_VAL);
      Games::with(game, [&]<Game G>() { rows.add<G>(*table, has_legacy_values, *writer); });
    }
    if (writer) writer->save();
  });
}

}  // namespace starhop
