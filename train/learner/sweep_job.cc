#include "train/learner/sweep_job.h"

#include "train/jobs/arena_job.h"

namespace starhop {

Options SweepConfig::options() {
  Options options;
  options.add("game", game);
  options.add("seeds", seeds, 2, 16);
  options.add("games", games, 1, 100'000'000);
  options.add("search", search, [](const std::string& text) { PlayerSpec::parse_search(text); });
  options.add("threads", threads, 0, 1024);
  return options;
}

SweepJob::SweepJob(SweepConfig config, Path folder) : config_(std::move(config)), folder_(std::move(folder)) {
  constexpr size_t kMostRuns = 64;
  if (config_.variants.empty()) throw InputError("a sweep needs at least one variant to try");
  config_.variants.insert(config_.variants.begin(), "");
  if (config_.variants.size() * config_.seeds > kMostRuns)
    throw InputError("a sweep may have at most {} runs", kMostRuns);
  for (int seed = 1; seed <= config_.seeds; ++seed)
    for (size_t variant = 0; variant < config_.variants.size(); ++variant)
      in_context(variant == 0 ? "the baseline" : "--try " + quote(label(variant)), [&] { add_run(variant, seed); });

  for (const TrainJob& run : runs_) {
    const TrainConfig& own = run.config();
    for (const int seats : own.job.seats)
      in_context("--search", [&] { own.search_of(search()).check_search(own.job.layout(seats)); });
  }
}

const std::string& SweepJob::search() const {
  return config_.search.empty() ? runs_.front().config().evaluation.progress_search : config_.search;
}

void SweepJob::add_run(size_t variant, int seed) {
  TrainConfig config;
  Options options = config.options();
  if (!config_.game.empty()) options.set("game", {config_.game});  // since the file's rules depend on it
  if (!config_.baseline_file.empty()) options.read(config_.baseline_file);
  if (!config_.game.empty()) options.set("game", {config_.game});
  options.assign("evaluation.games=1");  // the tournament takes the place of each run's final table
  if (config_.threads > 0) config.job.threads = config_.threads;
  const auto assign_all = [&](const std::vector<std::string_view>& assignments) {
    const auto has = [&](std::string_view key) { return std::ranges::contains(assignments, key, Options::key_of); };
    if (has("seed")) throw InputError("seed: the runs have the seeds from 1 to --seeds");
    for (const std::string_view assignment : assignments) options.assign(assignment);
    config.choose_budget(has("minutes"), has("positions"));
  };
  assign_all({config_.common.begin(), config_.common.end()});
  assign_all(split(config_.variants[variant]));
  config.job.seed = seed;

  const JobConfig& own = runs_.emplace_back(config, options, run_folder(variant, seed)).config().job;
  const JobConfig& baseline = runs_.front().config().job;
  if (own.game != baseline.game || own.seats != baseline.seats)
    throw InputError("all the runs meet in one arena, so they need the same game and seats");
}

std::optional<SweepReport> SweepJob::run(const OnMetric& on_metric) const {
  SweepReport report;
  std::vector<RunHistory> histories;
  for (const TrainJob& job : runs_)
    if (std::optional<RunHistory> history = job.run(on_metric)) histories.push_back(std::move(*history));
  if (histories.empty()) return std::nullopt;

  const TrainConfig& baseline = runs_.front().config();
  std::vector<RunGroup> variants;
  std::vector<PlayerSpec> players;
  for (size_t variant = 0; variant < config_.variants.size(); ++variant) {
    variants.push_back({label(variant)});
    for (int seed = 1; seed <= config_.seeds; ++seed) {
      const RunHistory& history = histories[(seed - 1) * config_.variants.size() + variant];
      variants.back().runs.push_back(&history);
      players.push_back(PlayerSpec::parse(fmt::format("{},{}", absolute(run_folder(variant, seed)), search())));
      for (const std::string& remark : history.remarks())
        report.remarks.push_back(fmt::format("{}: {}", history.name, remark));
    }
  }

  ArenaConfig arena{.job = baseline.job, .games = config_.games};
  const ArenaReport ratings = ArenaJob(arena, arena.options(), players).run();
  for (const Standings& standings : ratings.results()) compare(standings, report);
  if (report.adjudicated > 0)
    report.remarks.push_back(
        fmt::format("{} unfinished games were adjudicated to the seat nearest to finishing.", report.adjudicated));
  report.save(folder_, variants);
  return report;
}

void SweepJob::compare(const Standings& standings, SweepReport& report) const {
  report.adjudicated += standings.adjudicated;
  double baseline = 0;
  for (size_t variant = 0; variant < config_.variants.size(); ++variant) {
    SweepReport::Row row{label(variant), standings.seats};
    for (const Standings::Row& player : std::span(standings.rows).subspan(variant * config_.seeds, config_.seeds)) {
      row.seeds.push_back(player.rating.elo);
      row.elo += player.rating.elo / config_.seeds;
      row.margin = std::max(row.margin, player.rating.margin);
    }
    if (variant == 0) baseline = row.elo;
    row.elo -= baseline;
    for (double& elo : row.seeds) elo -= baseline;
    report.rows.push_back(std::move(row));
  }
}

}  // namespace starhop
