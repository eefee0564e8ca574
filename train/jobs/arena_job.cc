#include "train/jobs/arena_job.h"

#include <deque>

#include "core/support/log.h"
#include "train/arena/openings.h"
#include "train/arena/tournament.h"

namespace starhop {
namespace {

// Unless the seats were given, they become those of the openings.
template <Game G>
std::vector<G> read_book(ArenaConfig& config, bool has_seats) {
  if (config.openings.empty()) return {};
  std::vector<G> book = read_openings<G>(config.openings, parse_rules<G>(config.job.rules));
  if (has_seats) return book;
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
ArenaReport hold_arena(ArenaConfig config, bool has_seats, std::span<const PlayerSpec> players, const Path& out) {
  const std::vector<G> book = read_book<G>(config, has_seats);
  const Settings stored = out.empty() ? Settings() : dataset_settings(out / kGamesFolder);
  std::deque<Tournament<G>> tournaments;
  for (const int seats : config.job.seats) tournaments.emplace_back(config, players, seats, book, stored);
  std::vector<Standings> results;
  if (out.empty()) {
    for (Tournament<G>& tournament : tournaments) results.push_back(tournament.play(nullptr));
    return {config, results};
  }

  Settings settings = job_settings("arena", config.options(), config.job, players);
  // A tournament from before these keys existed must still match.
  for (const char* key : {"tc", "resign", "draw"})
    if (settings[key].empty()) settings.erase(key);
  if (!book.empty()) settings["openings"] = fmt::format("{} positions ({:016x})", book.size(), fingerprint_of(book));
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

ArenaJob::ArenaJob(ArenaConfig config, const Options& given, std::vector<PlayerSpec> players, Path out)
    : config_(std::move(config)), players_(std::move(players)), out_(std::move(out)), has_seats_(given.given("seats")) {
  config_.settle(given, players_);
}

ArenaReport ArenaJob::run() const {
  const ThreadLimit threads(config_.job.threads);
  std::optional<ArenaReport> report;
  Games::with(config_.job.game, [&]<Game G>() { report = hold_arena<G>(config_, has_seats_, players_, out_); });
  return *report;
}

}  // namespace starhop
