// Training, and networks with a policy. It is a module of its own, so that the rest of the package does not load
// LibTorch.
#include <nanobind/stl/shared_ptr.h>

#include <nlohmann/json.hpp>

#include "app/cli/basic/commands.h"
#include "app/cli/common/program.h"
#include "app/cli/data/commands.h"
#include "app/cli/learn/commands.h"
#include "app/python/common/arrays.h"
#include "app/python/common/jobs.h"
#include "app/python/learn/python_model.h"
#include "search/games.h"
#include "train/learner/sweep_job.h"

namespace starhop {
namespace {

// The function is given each measurement as JSON.
OnMetric reporting_to(const Callback& callback) {
  return [&callback](const std::string& run, const Metric& metric) {
    nlohmann::json json = metric;
    json["run"] = run;
    callback.call([&](nb::handle function) { function(json.dump()); });
  };
}

std::string train(const std::string& yaml_file, const Texts& settings, const std::string& run, nb::handle on_metric) {
  TrainConfig config;
  const Options options = configure(config, settings, yaml_file);
  const auto has = [&](std::string_view key) { return std::ranges::contains(settings, key, Options::key_of); };
  config.choose_budget(has("minutes"), has("positions"));
  const Callback callback(on_metric);
  return run_job(
      {&callback},
      [&] {
        const std::optional<RunHistory> history = TrainJob(config, options, run).run(reporting_to(callback));
        nlohmann::json summary;
        if (history) (summary = history->summary())["run"] = history->name;
        return summary;
      },
      CtrlC::kAfterwards);
}

std::string sweep(const std::string& yaml_file, const Texts& common, const Texts& variants, const Texts& settings,
                  const std::string& out, nb::handle on_metric) {
  SweepConfig config{yaml_file, common, variants};
  configure(config, settings);
  const Callback callback(on_metric);
  return run_job(
      {&callback},
      [&] {
        const std::optional<SweepReport> report = SweepJob(config, out).run(reporting_to(callback));
        return report ? report->json() : nlohmann::json();
      },
      CtrlC::kAfterwards);
}

// For the other module's jobs.
std::shared_ptr<const BatchEvaluator> open_for_core(const std::string& file, std::string_view game,
                                                    std::string_view rules, int seats, int device) {
  return open_any_evaluator(file, layout_of(game, rules, seats), static_cast<Device>(device));
}

// The command line, in a process where the user's classes can play.
int run_command(Texts arguments) {
  std::vector<char*> argv;
  for (std::string& argument : arguments) argv.push_back(argument.data());
  Commands commands;
  for (const Commands& some : {basic_commands(), data_commands(), learn_commands()})
    commands.insert(some.begin(), some.end());
  return without_gil([&] { return run_program(static_cast<int>(argv.size()), argv.data(), commands); });
}

}  // namespace
}  // namespace starhop

NB_MODULE(_learn, module) {
  starhop::bind_common(module);
  starhop::open_evaluator = starhop::open_any_evaluator;
  starhop::make_python_architecture = starhop::python_architecture;
  module.attr("models") = nanobind::none();
  const nanobind::class_<starhop::BatchEvaluator> evaluator(module, "Evaluator");
  module.def("open_evaluator", starhop::open_for_core);
  module.def("run_command", starhop::run_command);
  module.def("train", starhop::train);
  module.def("sweep", starhop::sweep);
}
