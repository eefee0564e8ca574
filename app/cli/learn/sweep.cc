#include <deque>
#include <nlohmann/json.hpp>

#include "app/cli/learn/commands.h"
#include "train/jobs/arena_job.h"
#include "train/learner/train_job.h"
#include "train/report/grid.h"

namespace starhop {
namespace {

using Texts = std::vector<std::string>;

// The runs of a sweep: every variant with every seed.
struct Sweep {
  Path config_file;
  Texts common;    // KEY=VALUE for every run
  Texts variants;  // KEY=VALUE, with spaces between several; the first is empty
  int seeds = 2;
  int threads = 0;
  Path folder;

  std::string name(size_t variant) const { return variant == 0 ? "baseline" : variants[variant]; }
  Path run(size_t variant, int seed) const { return folder / fmt::format("variant-{}-seed-{}", variant, seed); }

  // Every run is checked now, so that a slip in the last does not wait for the others to be trained.
  std::deque<TrainJob> jobs() const {
    std::deque<TrainJob> jobs;
    for (int seed = 1; seed <= seeds; ++seed) {
      for (size_t variant = 0; variant < variants.size(); ++variant) {
        in_context(variant == 0 ? "the baseline" : "--try " + quote(variants[variant]), [&] {
          add_job(jobs, variant, seed);
          const JobConfig& own = jobs.back().config().job;
          const JobConfig& baseline = jobs.front().config().job;
          if (own.game != baseline.game || own.seats != baseline.seats)
            throw InputError("all the runs meet in one arena, so they need the same game and seats");
        });
      }
    }
    return jobs;
  }

  void add_job(std::deque<TrainJob>& jobs, size_t variant, int seed) const {
    TrainConfig config;
    Options options = config.options();
    if (!config_file.empty()) options.read(config_file);
    options.assign("evaluation.games=1");  // the tournament takes the place of each run's final table
    if (threads > 0) config.job.threads = threads;
    const auto assign_all = [&](const std::vector<std::string_view>& assignments) {
      const auto has = [&](std::string_view key) { return std::ranges::count(assignments, key, Options::key_of) > 0; };
      if (has("seed")) throw InputError("seed: the runs have the seeds from 1 to --seeds");
      for (const std::string_view assignment : assignments) options.assign(assignment);
      config.choose_budget(has("minutes"), has("positions"));
    };
    assign_all({common.begin(), common.end()});
    assign_all(split(variants[variant]));
    config.job.seed = seed;
    jobs.emplace_back(config, options, run(variant, seed));
  }

  // All the runs meet at one tournament.
  nlohmann::json rate(const TrainConfig& config, const std::string& search, int64_t games) const {
    ArenaConfig arena{.job = config.job, .games = games};
    std::vector<PlayerSpec> players;
    for (size_t variant = 0; variant < variants.size(); ++variant)
      for (int seed = 1; seed <= seeds; ++seed)
        players.push_back(PlayerSpec::parse(fmt::format("{},{}", absolute(run(variant, seed)),
                                                        search.empty() ? config.evaluation.progress_search : search)));
    return ArenaJob(arena, arena.options(), players).run().json().at("results");
  }
};

}  // namespace

void run_sweep(CommandLine& command_line) {
  Sweep sweep;
  std::string config_file;
  std::string out;
  std::string search;
  int64_t games = 20'000;
  Options options;
  options.add("seeds", sweep.seeds, 2, 16);
  options.add("games", games, 1, 100'000'000);
  options.add("threads", sweep.threads, 0, 1024);
  options.add("search", search, [](const std::string& text) { PlayerSpec::parse_search(text); });
  command_line.use(options);
  command_line.add("CONFIG", config_file, "A YAML file of training settings for the baseline");
  command_line.add("--set", sweep.common, "KEY=VALUE for every run; may be repeated");
  command_line.add("--try", sweep.variants,
                   "KEY=VALUE, or several with spaces between, to compare with the baseline; may be repeated", true);
  command_line.add("--out", out, "A folder for the runs, which are resumed if they exist", true);
  command_line.add_key("--seeds", "Runs of each variant");
  command_line.add_key("--games", "In the tournament between the runs, for each number of seats");
  command_line.add_key("--search", "A PLAYER's options for that tournament [evaluation.progress_search]");
  command_line.add_key("--threads", "0 is one for each core");
  command_line.add_json();
  command_line.parse();

  sweep.variants.insert(sweep.variants.begin(), "");
  if (sweep.variants.size() * sweep.seeds > 64) throw InputError("a sweep may have at most 64 runs");
  sweep.folder = out;
  sweep.config_file = config_file;
  const std::deque<TrainJob> jobs = sweep.jobs();
  const TrainConfig& config = jobs.front().config();
  for (const int seats : config.job.seats)
    in_context("--search", [&] { PlayerSpec::parse_search(search).check_search(config.job.game, seats); });
  catch_interrupts();
  std::vector<std::string> remarks;
  for (const TrainJob& job : jobs) {
    const std::optional<RunHistory> run = job.run();
    if (!run) continue;
    for (const std::string& remark : run->remarks()) remarks.push_back(fmt::format("{}: {}", run->name, remark));
  }

  Grid grid{{"variant", "seats", "Elo over the baseline", "each seed", "95% of the games alone"}};
  nlohmann::json results;
  int64_t adjudicated = 0;
  for (const nlohmann::json& table : sweep.rate(config, search, games)) {
    adjudicated += table["adjudicated"].get<int64_t>();
    double baseline = 0;
    for (size_t variant = 0; variant < sweep.variants.size(); ++variant) {
      std::vector<double> elos;
      double margin = 0;
      for (int seed = 0; seed < sweep.seeds; ++seed) {
        const nlohmann::json& player = table["players"][variant * sweep.seeds + seed];
        elos.push_back(player["elo"]);
        margin = std::max<double>(margin, player["margin"]);
      }
      const double mean = std::reduce(elos.begin(), elos.end()) / sweep.seeds;
      if (variant == 0) baseline = mean;
      for (double& elo : elos) elo -= baseline;
      results.push_back({{"variant", sweep.name(variant)},
                         {"seats", table["seats"]},
                         {"elo", mean - baseline},
                         {"seeds", elos},
                         {"margin", margin}});
      grid.rows.push_back({sweep.name(variant), table["seats"].dump(), fmt::format("{:+.0f}", mean - baseline),
                           fmt::format("{:+.0f}", fmt::join(elos, " ")), fmt::format("±{:.0f}", margin)});
    }
  }
  if (adjudicated > 0)
    remarks.push_back(
        fmt::format("{} unfinished games were adjudicated to the seat nearest to finishing.", adjudicated));
  command_line.print({{"results", results}, {"adjudicated", adjudicated}, {"remarks", remarks}},
                     fmt::format("{}{}\n", grid.text(), fmt::join(remarks, "\n")));
}

}  // namespace starhop
