// The jobs that the command line runs too. Each returns its report as JSON.
#include <nanobind/stl/shared_ptr.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/variant.h>
#include <tbb/parallel_for.h>

#include "app/python/core/python_players.h"
#include "search/players/registry.h"
#include "train/jobs/analyst.h"
#include "train/jobs/analyze_job.h"
#include "train/jobs/arena_job.h"
#include "train/jobs/eval_job.h"
#include "train/jobs/inspect_job.h"
#include "train/jobs/selfplay_job.h"
#include "train/solve/solve_job.h"

namespace starhop {
namespace {

using PlayerArguments = std::vector<PlayerArgument>;

// Those that the settings name, if there are no others.
std::vector<PlayerSpec> specs_of(const PlayerArguments& arguments, const Texts& in_settings) {
  if (arguments.empty()) return PlayerSpec::parse_all(in_settings);
  std::vector<PlayerSpec> specs;
  for (const PlayerArgument& argument : arguments) specs.push_back(spec_of(argument));
  return specs;
}

std::string run(std::span<const PlayerSpec> players, const std::function<nlohmann::json()>& job) {
  std::vector<const Callback*> callbacks;
  for (const PlayerSpec& player : players)
    if (player.payload) callbacks.push_back(static_cast<const Callable*>(player.payload.get()));
  return run_job(callbacks, job);
}

std::string evaluate(const PlayerArgument& player, const PlayerArguments& against, const Texts& settings) {
  EvalConfig config;
  const Options options = configure(config, settings);
  std::vector players = {spec_of(player)};
  for (const PlayerArgument& opponent : against) {
    const auto* list = std::get_if<std::string>(&opponent);
    std::ranges::move(list != nullptr ? PlayerSpec::parse_lists({list, 1}) : std::vector{spec_of(opponent)},
                      std::back_inserter(players));
  }
  const EvalJob job(config, options, players[0], {players.begin() + 1, players.end()});
  return run(players, [&] { return job.run().json(); });
}

std::string arena(PlayerArguments arguments, const Texts& settings, const std::string& out) {
  Path yaml_file;
  if (arguments.size() == 1 && arguments[0].index() == 0 && is_yaml_file(std::get<0>(arguments[0])))
    yaml_file = std::get<0>(std::exchange(arguments, {})[0]);
  ArenaConfig config;
  const Options options = configure(config, settings, yaml_file);
  const std::vector<PlayerSpec> players = specs_of(arguments, config.players);
  const ArenaJob job(config, options, players, out);
  return run(players, [&] { return job.run().json(); });
}

std::string selfplay(const PlayerArguments& arguments, const Texts& settings, const std::string& out,
                     const std::string& shard) {
  SelfplayConfig config;
  const Options options = configure(config, settings);
  const std::vector<PlayerSpec> players = specs_of(arguments, config.players);
  std::optional<Part> part;
  if (!shard.empty()) part = in_context("shard", [&] { return Part::parse(shard); });
  const SelfplayJob job(config, options, players, out, part);
  return run(players, [&] { return job.run().json(); });
}

std::string analyze_games(const std::vector<const AnyGame*>& games, const PlayerArgument& argument,
                          const Texts& settings) {
  AnalyzeConfig config;
  configure(config, settings);
  const PlayerSpec player = spec_of(argument);
  return run({&player, 1}, [&] {
    const ThreadLimit threads(config.job.threads);
    std::vector<nlohmann::json> analyses(games.size());
    for (const std::string_view name : Games::kNames) {
      Games::with(name, [&]<Game G>() {
        Analyst<G> analyst(player, config.top, config.job.seed);
        tbb::parallel_for(size_t{0}, games.size(), [&](size_t i) {
          const auto* game = dynamic_cast<const GameOf<G>*>(games[i]);
          if (game == nullptr) return;
          PositionHistory<G> history = game->history();
          analyses[i] = in_context(fmt::format("game {}", i), [&] { return analyst.position(history); });
        });
      });
    }
    return nlohmann::json(analyses);
  });
}

std::string analyze_path(const std::string& source, const PlayerArgument& argument, const Texts& settings,
                         const std::string& out) {
  AnalyzeConfig config;
  const Options options = configure(config, settings);
  const PlayerSpec player = spec_of(argument);
  const AnalyzeJob job(config, options, player, source, out);
  return run({&player, 1}, [&] { return job.run(); });
}

std::string solve_board(const Texts& settings, const std::string& out) {
  JobConfig job;
  Options options;
  job.declare(options);
  for (const std::string& setting : settings) options.assign(setting);
  return run({}, [&] { return solve(job, out).json(); });
}

std::string inspect(const std::string& path, bool partial) {
  return run({}, [&] {
    const Inspection inspection = InspectJob{.paths = {path}, .partial = partial}.run();
    if (!inspection.fault.empty()) throw InputError("{}", inspection.fault);
    return inspection.json;
  });
}

// The module that trains is the one that has LibTorch, and the user's classes.
std::shared_ptr<const BatchEvaluator> open_in_learn_module(const Path& file, const BoardLayout& layout, Device device) {
  const nb::gil_scoped_acquire gil;
  const nb::object open = nb::module_::import_("starhop._learn").attr("open_evaluator");
  return nb::cast<std::shared_ptr<const BatchEvaluator>>(
      open(file.string(), layout.game, layout.rules, layout.seats, static_cast<int>(device)));
}

}  // namespace

void bind_jobs(nb::module_& module) {
  open_evaluator = open_in_learn_module;
  for (const std::string_view game : Games::kNames)
    Games::with(game, []<Game G>() { PlayerRegistry<G>::get().add(Callable::kKind, callable_entrant<G>); });
  nb::enum_<Scoring>(module, "Scoring")
      .value("NONE", Scoring::kNone)
      .value("OWN_UNIT", Scoring::kOwnUnit)
      .value("LEAD", Scoring::kLead);
  module.def("evaluate", evaluate);
  module.def("arena", arena);
  module.def("selfplay", selfplay);
  module.def("analyze_games", analyze_games);
  module.def("analyze_path", analyze_path);
  module.def("solve", solve_board);
  module.def("inspect", inspect);
}

}  // namespace starhop
