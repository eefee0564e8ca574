#include <nlohmann/json.hpp>

#include "app/cli/data/commands.h"
#include "core/support/progress.h"
#include "search/games.h"
#include "train/config/job_config.h"
#include "train/dataset/dataset.h"
#include "train/dataset/encoding.h"
#include "train/dataset/json_game.h"
#include "train/dataset/pgn.h"
#include "train/dataset/position_rows.h"

namespace starhop {
namespace {

enum class ExportFormat : uint8_t { kPositions, kJsonLines, kPgn };
constexpr std::array<std::string_view, 3> kExportFormatNames = {"positions", "jsonl", "pgn"};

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

void run_export(CommandLine& command_line) {
  std::string folder;
  std::string out;
  std::string encoding;
  auto format = ExportFormat::kPositions;
  bool unique = false;
  double validation = 0;
  JobConfig job;
  Options options;
  job.declare(options);
  options.add("format", format, kExportFormatNames);
  options.add("encoding", encoding, check_encoding);
  options.add("validation", validation, 0, 1);
  command_line.use(options);
  command_line.add("DIR", folder, "The dataset", true);
  command_line.add("--out", out, "The file to write, which must not exist", true);
  command_line.add_key("--format", "positions (Parquet), or jsonl or pgn (games)");
  command_line.add_notation();
  command_line.add_key("--encoding", "Of PGN; UTF-8 if not given");
  command_line.add_key("--game", "The game; the dataset's if not given");
  command_line.add_switch("--dedup", unique, "Keep only the first row of each position");
  command_line.add_key("--validation", "The fraction of the games whose positions are marked for validation");
  command_line.add_key("--threads", "0 is one for each core");
  command_line.add_json();
  command_line.parse();
  if (format != ExportFormat::kPositions && (unique || validation > 0))
    throw InputError("--dedup and --validation are for --format positions");
  if (format != ExportFormat::kPgn && !encoding.empty()) throw InputError("--encoding is for --format pgn");

  if (format == ExportFormat::kPositions && command_line.has_flag("--notation"))
    throw InputError("--notation is for --format jsonl or pgn");
  const Dataset dataset(folder);
  if (options.given("game")) dataset.require_game(job.game);
  if (std::error_code missing;
      Path(out).extension() == kShardExtension &&
      equivalent(absolute(Path(out)).parent_path(), dataset.files()[0].parent_path() / ".", missing))
    throw InputError("{}: there it would pass for one of the dataset's shards; choose another folder", out);
  const ThreadLimit threads(job.threads);
  catch_interrupts();
  const Stopwatch stopwatch;
  Games::with(dataset.game(), [&]<Game G>() {
    const bool as_pgn = format == ExportFormat::kPgn;
    if (as_pgn && !GameTraits<G>::kPgn)
      throw InputError("--format: games of {} are not written as PGN; use jsonl", G::kName);
    const int notation = command_line.notation(G::kNotationNames);
    require_new_file(out);
    const int64_t rows = format == ExportFormat::kPositions ? export_positions<G>(dataset, out, unique, validation)
                                                            : export_games<G>(dataset, out, as_pgn, notation, encoding);
    command_line.print({{"games", dataset.games()}, {"rows", rows}, {"seconds", stopwatch.seconds()}},
                       fmt::format("{}: {} rows from {} games\n", out, rows, dataset.games()));
  });
}

}  // namespace starhop
