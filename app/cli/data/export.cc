#include <nlohmann/json.hpp>

#include "app/cli/data/commands.h"
#include "search/games.h"
#include "train/config/job_config.h"
#include "train/dataset/encoding.h"
#include "train/jobs/export_job.h"

namespace starhop {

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
  ExportJob writer{.format = format, .unique = unique, .validation = validation, .encoding = encoding};
  Games::with(dataset.game(), [&]<Game G>() { writer.notation = command_line.notation(G::kNotationNames); });
  const int64_t rows = writer.run(dataset, out);
  command_line.print({{"games", dataset.games()}, {"rows", rows}, {"seconds", stopwatch.seconds()}},
                     fmt::format("{}: {} rows from {} games\n", out, rows, dataset.games()));
}

}  // namespace starhop
