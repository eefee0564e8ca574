// Training. It is a module of its own, so that the rest of the package does not load LibTorch.
#include <nlohmann/json.hpp>

#include "app/python/common/jobs.h"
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
  const auto has = [&](std::string_view key) { return std::ranges::count(settings, key, Options::key_of) > 0; };
  config.choose_budget(has("minutes"), has("positions"));
  const Callback callback(on_metric);
  return run_job({&callback}, [&] {
    const std::optional<RunHistory> history = TrainJob(config, options, run).run(reporting_to(callback));
    nlohmann::json summary;
    if (history) (summary = history->summary())["run"] = history->name;
    return summary;
  });
}

std::string sweep(const std::string& yaml_file, const Texts& common, const Texts& variants, const Texts& settings,
                  const std::string& out, nb::handle on_metric) {
  SweepConfig config{yaml_file, common, variants};
  configure(config, settings);
  const Callback callback(on_metric);
  return run_job({&callback}, [&] {
    const std::optional<SweepReport> report = SweepJob(config, out).run(reporting_to(callback));
    return report ? report->json() : nlohmann::json();
  });
}

}  // namespace
}  // namespace starhop

NB_MODULE(_learn, module) {
  starhop::bind_common(module);
  module.def("train", starhop::train);
  module.def("sweep", starhop::sweep);
}
