#include <nlohmann/json.hpp>

#include "app/cli/data/commands.h"
#include "train/config/games.h"
#include "train/config/job_config.h"
#include "train/dataset/dataset_writer.h"
#include "train/dataset/importer.h"
#include "train/selfplay/pipeline.h"

namespace starhop {
namespace {

std::vector<Path> find_files(const std::vector<std::string>& operands) {
  std::vector<Path> files;
  for (const Path operand : operands) {
    if (!exists(operand)) throw InputError("{}: there is no such file or folder", operand);
    if (!is_directory(operand) && !is_regular_file(operand)) throw InputError("{}: it is not a plain file", operand);
    const std::vector<Path> found = is_directory(operand) ? list_files(operand, ".jsonl") : std::vector{operand};
    if (found.empty()) throw InputError("{}: it holds no .jsonl files", operand);
    files.insert(files.end(), found.begin(), found.end());
  }
  return files;
}

}  // namespace

void run_import(CommandLine& command_line) {
  std::vector<std::string> operands;
  std::string out;
  JobConfig job;
  Options options;
  job.declare(options);
  command_line.use(options);
  command_line.add("PATHS", operands, "Files of JSON Lines, or folders of them", true);
  command_line.add("--out", out, "The dataset's folder, which is resumed if it exists", true);
  command_line.add_position_keys();
  command_line.add_key("--threads", "0 is one for each core");
  command_line.add_json();
  command_line.parse();
  job.settle(options);
  const int usual_seats = job.only_seats();
  const std::vector<Path> files = find_files(operands);

  const ThreadLimit threads(job.threads);
  catch_interrupts();
  const Stopwatch stopwatch;
  const Settings settings = {{"command", "import"},
                             {"files", survey_text_files(files)},
                             {"rules", job.rules},
                             {"seats", std::to_string(usual_seats)}};
  // The folder is made for the first sound game, so a file with none leaves nothing behind.
  std::optional<DatasetWriter> writer;
  ImportCounts counts;
  Games::with(job.game, [&]<Game G>() {
    const auto complete = [&, rules = parse_rules<G>(job.rules)](WrittenGame written) {
      return complete_game<G>(std::move(written), rules, usual_seats);
    };
    counts = import_games(files, complete, [&](int64_t number, GameRecord&& game) {
      if (!writer) writer.emplace(out, job.game, settings);
      if (number >= writer->games()) writer->add(std::move(game));
    });
  });
  if (writer) writer->save();
  command_line.print(
      {{"games", counts.games},
       {"duplicates", counts.duplicates},
       {"rejected", counts.rejected},
       {"seconds", stopwatch.seconds()}},
      fmt::format("{} games, {} of them duplicates; {} rejected\n", counts.games, counts.duplicates, counts.rejected));
  if (!writer) throw InputError("no game could be imported");
}

}  // namespace starhop
