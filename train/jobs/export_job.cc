#include "train/jobs/export_job.h"

#include "core/support/progress.h"
#include "search/games.h"
#include "train/dataset/encoding.h"
#include "train/dataset/json_game.h"
#include "train/dataset/pgn.h"
#include "train/dataset/position_rows.h"

namespace starhop {
namespace {

// Turns each group's games into one Piece with add(game, number, piece), in parallel, and hands them on in order.
template <class Piece, class Add, class Take>
void convert(const Dataset& dataset, Add add, Take take) {
  Progress progress;
  dataset.scan(
      [&](const Dataset::Group& group) {
        Piece piece;
        group.for_each([&](const GameRecord& game, int64_t number) { add(game, number, piece); });
        return std::pair(std::move(piece), group.first_in_dataset + std::ssize(group.games));
      },
      [&](std::pair<Piece, int64_t>&& done) {
        take(std::move(done.first));
        progress.show_games(done.second, dataset.games());
      });
}

template <Game G>
int64_t export_positions(const Dataset& dataset, const Path& out, bool unique, double validation) {
  using Rows = std::vector<PositionRow>;
  PositionWriter writer(out, unique);
  convert<Rows>(
      dataset,
      [&](const GameRecord& game, int64_t number, Rows& rows) { add_position_rows<G>(game, number, validation, rows); },
      [&](Rows rows) { writer.add(std::move(rows)); });
  return writer.commit(G::kName);
}

template <Game G>
int64_t export_games(const Dataset& dataset, const Path& out, bool as_pgn, int notation, const std::string& encoding) {
  AtomicFile file(out);
  convert<std::string>(
      dataset,
      [&](const GameRecord& game, int64_t /*number*/, std::string& lines) {
        const std::string text =
            as_pgn ? pgn_text(game, notation) : json_line(G::kName, game, move_texts<G>(game, notation));
        lines += encoding.empty() ? text : encode_text(text, encoding);
      },
      [&](const std::string& lines) { file.write(lines); });
  file.commit();
  return dataset.games();
}

}  // namespace

void ExportJob::check(std::string_view game, const Path& out) const {
  Games::with(game, [&]<Game G>() {
    if (format == ExportFormat::kPgn && !GameTraits<G>::kPgn)
      throw InputError("games of {} are not written as PGN; use jsonl", G::kName);
  });
  require_new_file(out);
}

int64_t ExportJob::run(const Dataset& dataset, const Path& out) const {
  check(dataset.game(), out);
  int64_t rows = 0;
  Games::with(dataset.game(), [&]<Game G>() {
    rows = format == ExportFormat::kPositions
               ? export_positions<G>(dataset, out, unique, validation)
               : export_games<G>(dataset, out, format == ExportFormat::kPgn, notation, encoding);
  });
  return rows;
}

}  // namespace starhop
