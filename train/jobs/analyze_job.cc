#include "train/jobs/analyze_job.h"

#include "core/support/line_reader.h"
#include "core/support/log.h"
#include "core/support/progress.h"
#include "search/games.h"
#include "train/arena/openings.h"
#include "train/dataset/dataset_writer.h"
#include "train/dataset/importer.h"
#include "train/jobs/analyst.h"
#include "train/jobs/export_job.h"

namespace starhop {
namespace {

std::optional<ExportFormat> format_of(const Path& out) {
  if (is_pgn_file(out)) return ExportFormat::kPgn;
  if (out.extension() == ".jsonl") return ExportFormat::kJsonLines;
  if (out.extension() == kShardExtension) return ExportFormat::kPositions;
  return std::nullopt;
}

bool is_dataset(const Path& path) {
  if (!is_directory(path)) return path.extension() == kShardExtension;
  return !list_files(path, kShardExtension).empty() || !list_files(path / kGamesFolder, kShardExtension).empty();
}

// The game of a file whose first line is a position, or else nothing.
std::string game_of_list(const Path& path) try {
  if (is_directory(path) || is_pgn_file(path)) return "";
  for (LineReader reader(path); const auto line = reader.next();)
    if (!line->starts_with('#')) return Games::of_position(WrittenOpening::parse(*line).position, "");
  return "";
} catch (const InputError&) {
  return "";
}

// Each as a game with no moves.
template <Game G>
void copy_positions(const Path& list, const JobConfig& job, DatasetWriter& writer) {
  for_each_opening(list, [&](const WrittenOpening& written) {
    throw_if_interrupted();
    const G position = G::parse(written.position, parse_rules<G>(job.rules), written.ply);
    GameRecord game{.rules = job.rules, .start = position.text(), .start_ply = position.ply(), .index = writer.games()};
    if (G::judge({&position, 1}).over()) throw InputError("the game is already over");
    fill_in<G>(game, position.seats());
    writer.add(std::move(game));
  });
}

// Returns how many games were rejected.
int64_t copy_to_dataset(const Path& source, JobConfig job, bool has_game, const Path& folder) {
  const std::string game_listed = game_of_list(source);
  const std::vector<Path> files = find_game_files(std::array{source.string()}).files;
  if (!has_game) job.game = game_listed.empty() ? game_in(files, job.game) : game_listed;

  int64_t rejected = 0;
  DatasetWriter writer(folder, job.game, {}, 0, HUGE_VAL);
  Games::with(job.game, [&]<Game G>() {
    if (!game_listed.empty()) return copy_positions<G>(source, job, writer);
    const auto complete = [&](WrittenGame written) {
      return complete_game<G>(std::move(written), parse_rules<G>(job.rules), job.only_seats());
    };
    rejected = import_games({files, ""}, complete, [&](int64_t /*number*/, GameRecord&& game) {
                 writer.add(std::move(game));
               }).rejected;
  });
  if (writer.games() == 0) {
    if (!is_directory(source) && !is_pgn_file(source)) LineReader(source).next();  // it may say why
    throw InputError("{}: it holds no position or game that can be read", source);
  }
  writer.save();
  return rejected;
}

// Those from number `first` on, a few at a time.
class GameBatches {
 public:
  GameBatches(const Dataset& dataset, int64_t first, size_t moves_in_batch)
      : dataset_(dataset), next_(first), moves_in_batch_(moves_in_batch) {}

  std::optional<std::vector<GameRecord>> next() {
    std::vector<GameRecord> games;
    for (size_t moves = 0; moves < moves_in_batch_ && next_ < dataset_.games(); ++next_) {
      if (next_ >= group_.first_in_dataset + std::ssize(group_.games)) group_ = dataset_.read(dataset_.group_of(next_));
      moves += 1 + games.emplace_back(std::move(group_.games[next_ - group_.first_in_dataset])).moves.size();
    }
    return games.empty() ? std::nullopt : std::optional(std::move(games));
  }

 private:
  const Dataset& dataset_;
  Dataset::Group group_;
  int64_t next_;
  size_t moves_in_batch_;
};

template <Game G>
void label_games(const Dataset& source, Analyst<G>& analyst, bool annotates, DatasetWriter& writer) {
  constexpr int kBacklog = 16;
  constexpr size_t kMovesInBatch = 8;
  const int64_t before = writer.games();
  GameBatches batches(source, before, kMovesInBatch);
  Progress progress;
  const auto label = [&](std::vector<GameRecord> games) {
    for (GameRecord& game : games) game = analyst.label(std::move(game), annotates);
    return games;
  };
  run_in_order(
      kBacklog, [&] { return batches.next(); }, label,
      [&](std::vector<GameRecord> games) {
        for (GameRecord& game : games) writer.add(std::move(game));
        progress.show_games(writer.games(), source.games(), before);
      });
}

}  // namespace

Options AnalyzeConfig::options() {
  Options options;
  job.declare(options);
  declare(options);
  return options;
}

void AnalyzeConfig::declare(Options& options) {
  options.add("top", top, 1, kMostTop);
  options.add("annotate", annotate);
  options.add("save_seconds", save_seconds, 0.01, 86'400).may_change = true;
}

AnalyzeJob::AnalyzeJob(AnalyzeConfig config, const Options& given, PlayerSpec player, Path source, Path out)
    : config_(std::move(config)),
      player_(std::move(player)),
      source_(std::move(source)),
      out_(std::move(out)),
      has_game_(given.given("game")) {
  config_.job.settle(given);
  if (!given.given("top")) config_.top = 1;
  config_.annotate |= is_pgn_file(out_);
}

nlohmann::json AnalyzeJob::run() const {
  const ThreadLimit threads(config_.job.threads);
  const TemporaryFolder copy;
  const bool needs_copy = !is_dataset(source_);
  const int64_t rejected = needs_copy ? copy_to_dataset(source_, config_.job, has_game_, copy.path()) : 0;
  const Dataset source(needs_copy ? copy.path() : source_);
  if (has_game_) source.require_game(config_.job.game);

  AnalyzeConfig config = config_;
  config.job.game = source.game();
  config.job.rules = source.usual_rules();
  config.job.seats.assign_range(source.seat_counts());
  Settings settings = job_settings("analyze", config.options(), config.job, {&player_, 1});
  settings["source"] = source.fingerprint();

  // A file is made from a dataset beside it, which is what a later process resumes.
  const std::optional<ExportJob> file =
      format_of(out_).transform([](ExportFormat format) { return ExportJob{format}; });
  if (file) file->check(source.game(), out_);
  const Path folder = file ? Path(out_.string() + ".partial") : out_;

  nlohmann::json report = {{"games", source.games()}, {"rejected", rejected}};
  Games::with(source.game(), [&]<Game G>() {
    Analyst<G> analyst(player_, config.top, config.job.seed);
    for (const int count : config.job.seats)
      if (analyst.entrant(config.job.layout(count)).scoring < Scoring::kLead)
        throw InputError("player {} gives no values to label with; use hand or a network", quote(player_.name));

    DatasetWriter writer(folder, source.game(), settings, 0, config.save_seconds);
    const int64_t positions_before = writer.positions();
    if (writer.games() > 0) write_log("Resuming {}, which has {} of {}\n", folder, writer.games(), source.games());
    const Stopwatch stopwatch;
    writer.fill([&] { label_games(source, analyst, config.annotate, writer); });
    report.update({{"positions", writer.positions()},
                   {"new_positions", writer.positions() - positions_before},
                   {"seconds", stopwatch.seconds()}});
    if (file) file->run(Dataset(folder), out_);
  });
  if (file) remove_all(folder);
  return report;
}

}  // namespace starhop
