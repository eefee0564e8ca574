#include <nlohmann/json.hpp>

#include "app/cli/learn/commands.h"
#include "train/config/games.h"
#include "train/learner/training.h"

namespace starhop {
namespace {

// What the user has not chosen is taken from the dataset.
void fit_to_data(JobConfig& job, const Options& options, const Dataset& data) {
  std::set<int> seats;
  std::set<std::string> rules;
  for (const ShardInfo& shard : data.shards()) {
    seats.insert(shard.seats.begin(), shard.seats.end());
    rules.insert(shard.rules.begin(), shard.rules.end());
  }
  if (!options.given("game")) job.game = data.game();
  if (!options.given("rules") && rules.size() == 1) job.rules = *rules.begin();
  if (!options.given("seats")) job.seats.assign(seats.begin(), seats.end());
  for (const int count : job.seats)
    if (!seats.contains(count))
      throw InputError("it has no games with {} seats, only with {}", count, fmt::join(seats, ", "));
}

// And likewise from the networks that the run starts from. A run that has begun no longer needs those.
void fit_to_init(TrainConfig& config, const Options& options, const Path& run) {
  TrainConfig fitted = config;
  if (!run.empty() && RunFolder::has_checkpoint(run)) {
    fitted.options().read(run / RunFolder::kConfigFile);
  } else if (const PlayerSpec player = PlayerSpec::parse(config.init); player.kind == PlayerSpec::Kind::kNetwork) {
    player.drop_unplayable(config.job.game, fitted.job.seats);
    fitted.network.layers = Network::load(player.network_file(config.job.game, fitted.job.seats[0])).shape.widths;
  }
  if (!options.given("seats")) config.job.seats = fitted.job.seats;
  if (!options.given("network.layers")) config.network.layers = fitted.network.layers;
}

}  // namespace

void run_train(CommandLine& command_line) {
  catch_interrupts();
  TrainConfig config;
  Options options = config.options();
  std::string run;
  command_line.use(options);
  command_line.add_config();
  command_line.add("--run", run, "The run's folder, which is resumed if it exists [a folder under runs/]");
  command_line.add_key("--minutes", "The whole run's budget, the final table included");
  command_line.add_key("--data", "Learn from this dataset in place of self-play", "data.path");
  command_line.add_key("--init", "Start from this player's networks");
  command_line.add_key("--device", "The learner's: auto, cpu or cuda");
  command_line.add_job_keys();
  command_line.add_json();
  command_line.parse();
  if (command_line.has_flag("--minutes")) config.positions = 0;

  const ThreadLimit threads(config.job.threads);
  std::optional<Dataset> data;
  if (!config.data.path.empty()) {
    data.emplace(config.data.path);
    if (options.given("game")) data->require_game(config.job.game);
    in_context(config.data.path, [&] { fit_to_data(config.job, options, *data); });
  }
  if (!config.init.empty()) in_context("init", [&] { fit_to_init(config, options, run); });
  config.job.settle(options);
  config.fit_to_game(options);
  std::ranges::sort(config.job.seats);

  const Team team = Team::join();
  const Path folder = team.agree_on([&] { return run.empty() ? RunFolder::default_path(config).string() : run; });
  Games::with(config.job.game, [&]<Game G>() {
    const GameCoach<G> coach(config);
    Training training(config, coach, data ? &*data : nullptr, folder, team);
    const std::vector<Tally>& results = training.run().results;
    if (!team.leads()) return;
    const std::string rules = config.job.rules == JobConfig().rules ? "" : " --rules " + config.job.rules;
    const std::string game = G::kName == JobConfig().game ? "" : " --game " + config.job.game;
    command_line.print(
        {{"run", folder}, {"results", results}},
        fmt::format("{}{} The search had {}.\n\nCharts: {}\nTry next: {} eval {}{} --against hard --games 600\n",
                    tally_grid(results).text(), tally_caption(results), config.evaluation.search,
                    folder / "report.html", command_name(), shell_word(folder.string() + ",movetime=3"), game + rules));
  });
}

}  // namespace starhop
