#include <deque>
#include <nlohmann/json.hpp>

#include "app/cli/data/commands.h"
#include "core/support/log.h"
#include "train/arena/arena_report.h"
#include "train/arena/openings.h"
#include "train/arena/tournament.h"
#include "train/config/games.h"

namespace starhop {
namespace {

template <Game G>
std::vector<G> read_book(ArenaConfig& config, const Options& options) {
  if (config.openings.empty()) return {};
  std::vector<G> book = read_openings<G>(config.openings, parse_rules<G>(config.job.rules));
  if (options.given("seats")) return book;
  std::set<int> seats;
  for (const G& opening : book) seats.insert(opening.seats());
  config.job.seats.assign(seats.begin(), seats.end());
  return book;
}

template <Game G>
void recall_games(const Path& games_folder, std::deque<Tournament<G>>& tournaments) {
  if (list_files(games_folder, kShardExtension).empty()) return;
  const Dataset games(games_folder);
  games.scan(std::identity(), [&](const Dataset::Group& group) {
    group.for_each([&](const GameRecord& game, int64_t /*number*/) {
      std::ranges::find(tournaments, game.seats(), &Tournament<G>::seats)->recall(game);
    });
  });
  write_log("Resuming after {} games\n", games.games());
}

template <Game G>
ArenaReport hold_arena(ArenaConfig& config, const Options& options, std::span<const PlayerSpec> players,
                       const Path& out) {
  const std::vector<G> book = read_book<G>(config, options);
  const Settings stored = out.empty() ? Settings() : dataset_settings(out / kGamesFolder);
  std::deque<Tournament<G>> tournaments;
  for (const int seats : config.job.seats) tournaments.emplace_back(config, players, seats, book, stored);
  std::vector<Standings> results;
  if (out.empty()) {
    for (Tournament<G>& tournament : tournaments) results.push_back(tournament.play(nullptr));
    return {config, results};
  }

  Settings settings = job_settings("arena", options, config.job, players);
  uint64_t book_hash = 0;
  for (const G& opening : book) book_hash = scramble(book_hash + opening.hash() + opening.ply());
  if (!book.empty()) settings["openings"] = fmt::format("{} positions ({:016x})", book.size(), book_hash);
  for (const Tournament<G>& tournament : tournaments) tournament.describe(settings);

  const Path games_folder = out / kGamesFolder;
  if (!is_unused(out) && !is_directory(games_folder))
    throw InputError("{}: it is neither empty nor a tournament; choose another folder", out);
  // One lock for the whole arena, whatever its seats. Each number of seats is a part of the one dataset.
  const DatasetWriter whole(games_folder, config.job.game, settings);
  recall_games(games_folder, tournaments);
  for (Tournament<G>& tournament : tournaments) {
    DatasetWriter writer(games_folder, config.job.game, settings, tournament.seats(), config.save_seconds);
    writer.fill([&] { results.push_back(tournament.play(&writer)); });
  }
  ArenaReport report(config, results);
  report.recall_times(out);
  report.save(out);
  return report;
}

}  // namespace

void run_arena(CommandLine& command_line) {
  ArenaConfig config;
  Options options = config.options();
  std::vector<std::string> operands;
  std::string out;
  command_line.use(options);
  command_line.add("PLAYERS", operands, "Two or more players, or one YAML file; see docs/arena.md", true);
  command_line.add("--out", out, "A folder for the games and reports, which is resumed if it exists");
  command_line.add_key("--games", "For each number of seats, rounded up a little so that all play alike");
  command_line.add_key("--format", "round-robin, or gauntlet for the first player against the rest");
  command_line.add_key("--movetime", "Milliseconds, for players with no limit of their own");
  command_line.add_key("--opening", "Rounds of random moves that each opening is made of");
  command_line.add_key("--openings", "A file of positions to start from");
  command_line.add_key("--anchor", "The player rated 0; the last if not given");
  command_line.add_key("--sprt", "ELO0,ELO1: stop once the first player's lead is known to be one or the other",
                       "sprt.elo");
  command_line.add_set();
  command_line.add_job_keys();
  command_line.add_json();
  command_line.parse_arguments();
  if (operands.size() == 1 && !is_yaml_file(operands[0]))
    throw InputError("an arena needs two or more players, or one YAML file");
  if (operands.size() > 1) options.set("players", operands);
  command_line.apply_keys(operands.size() == 1 ? operands[0] : "");
  const std::vector<PlayerSpec> players = config.settle(options);

  const ThreadLimit threads(config.job.threads);
  catch_interrupts();
  Games::with(config.job.game, [&]<Game G>() {
    const ArenaReport report = hold_arena<G>(config, options, players, out);
    command_line.print(report.json(),
                       report.text() + (out.empty() ? "" : fmt::format("Report: {}\n", Path(out) / "report.html")));
  });
}

}  // namespace starhop
