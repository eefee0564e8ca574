#include <nlohmann/json.hpp>

#include "app/cli/data/commands.h"
#include "core/support/log.h"
#include "search/games.h"
#include "train/config/job_config.h"
#include "train/dataset/dataset.h"
#include "train/dataset/dataset_writer.h"
#include "train/dataset/importer.h"
#include "train/dataset/json_game.h"
#include "train/selfplay/pipeline.h"

namespace starhop {
namespace {

// An import resumes by the count of its games. That is right only if the version of Starhop that began it read the
// files as this one does.
class StoredGames {
 public:
  explicit StoredGames(const Path& folder) : dataset_(folder) {}

  // The numbers must rise.
  void check(int64_t number, GameRecord game) {
    if (number >= group_.first_in_dataset + std::ssize(group_.games)) group_ = dataset_.read(dataset_.group_of(number));
    GameRecord& stored = group_.games[number - group_.first_in_dataset];
    for (GameRecord* record : {&game, &stored}) {
      std::erase(record->tags, "Game=Chinese Chess");
      record->legacy_values = false;
    }
    if (game != stored) refuse(number);
  }

  void check_count(int64_t games) const {
    if (games < dataset_.games()) refuse(games);
  }

 private:
  void refuse(int64_t number) const {
    throw InputError("{}: an earlier version read game {} differently; import into another folder",
                     dataset_.files()[0].parent_path(), number + 1);
  }

  Dataset dataset_;
  Dataset::Group group_;
};

}  // namespace

void run_import(CommandLine& command_line) {
  std::vector<std::string> operands;
  std::string out;
  std::string encoding;
  JobConfig job;
  Options options;
  job.declare(options);
  options.add("encoding", encoding, check_encoding);
  command_line.use(options);
  command_line.add("PATHS", operands, "Files of JSON Lines or of Xiangqi records, or folders of them", true);
  command_line.add("--out", out, "The dataset's folder, which is resumed if it exists", true);
  command_line.add_key("--encoding", "Of the PGN files that are not UTF-8; it is recognised if not given");
  command_line.add_position_keys();
  command_line.add_key("--threads", "0 is one for each core");
  command_line.add_json();
  command_line.parse();
  const FoundFiles found = find_game_files(operands, encoding);
  const std::vector<Path>& files = found.files;
  if (!options.given("game")) job.game = game_in(files, job.game);
  job.settle(options);
  const int usual_seats = job.only_seats();

  const ThreadLimit threads(job.threads);
  catch_interrupts();
  const Stopwatch stopwatch;
  const Settings settings = {{"command", "import"},
                             {"files", GameFiles::survey(files)},
                             {"encoding", encoding},
                             {"rules", job.rules},
                             {"seats", std::to_string(usual_seats)}};
  // The folder is made for the first sound game, so a file with none leaves nothing behind.
  std::optional<DatasetWriter> writer;
  std::optional<StoredGames> stored;
  ImportCounts counts;
  Games::with(job.game, [&]<Game G>() {
    if (const auto pgn = GameTraits<G>::kPgn ? files.end() : std::ranges::find_if_not(files, is_json_lines);
        pgn != files.end())
      throw InputError("{}: games of {} are not written as PGN", *pgn, G::kName);
    const auto complete = [&, rules = parse_rules<G>(job.rules)](WrittenGame written) {
      return complete_game<G>(std::move(written), rules, usual_seats);
    };
    counts = import_games({files, encoding}, complete, [&](int64_t number, GameRecord&& game) {
      if (!writer && writer.emplace(out, job.game, settings).games() > 0) stored.emplace(out);
      if (stored && number < writer->games()) return stored->check(number, std::move(game));
      writer->add(std::move(game));
    });
  });
  if (stored) stored->check_count(counts.games);
  if (writer) writer->save();
  if (!found.skipped.empty()) write_log("Files skipped: {}\n", describe_skipped(found));
  command_line.print(
      {{"games", counts.games},
       {"duplicates", counts.duplicates},
       {"rejected", counts.rejected},
       {"skipped", found.skipped},
       {"seconds", stopwatch.seconds()}},
      fmt::format("{} games, {} of them duplicates; {} rejected\n", counts.games, counts.duplicates, counts.rejected));
  if (!writer) throw InputError("no game could be imported");
}

}  // namespace starhop
