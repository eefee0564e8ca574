#include "train/report/run_history.h"

#include <nlohmann/json.hpp>

namespace starhop {
namespace {

template <class Parse>
void read_if_there(const Path& path, Parse parse) try {
  if (exists(path)) parse(read_file(path, 256 * kMebibyte));
} catch (const nlohmann::json::exception& error) {
  throw InputError("{}: damaged: {}", path, error.what());
}

}  // namespace

void to_json(nlohmann::json& json, const Metric& metric) {
  json = {{"seats", metric.seats},
          {"seconds", metric.seconds},
          {"games", metric.games},
          {"positions", metric.positions},
          {"steps", metric.steps},
          {"learning_rate", metric.learning_rate},
          {"mean_rounds", metric.mean_rounds},
          {"positions_per_second", metric.positions_per_second},
          {"strength", metric.strength}};
  if (metric.loss) json["loss"] = *metric.loss;
  if (metric.validation_loss) json["validation_loss"] = *metric.validation_loss;
}

void from_json(const nlohmann::json& json, Metric& metric) {
  metric = {.seats = json.at("seats"),
            .seconds = json.at("seconds"),
            .games = json.at("games"),
            .positions = json.at("positions"),
            .steps = json.at("steps"),
            .learning_rate = json.at("learning_rate"),
            .mean_rounds = json.at("mean_rounds"),
            .positions_per_second = json.at("positions_per_second"),
            .strength = json.at("strength")};
  if (json.contains("loss")) metric.loss = json.at("loss").get<double>();
  if (json.contains("validation_loss")) metric.validation_loss = json.at("validation_loss").get<double>();
}

RunHistory RunHistory::load(const Path& folder) {
  RunHistory run{.name = folder.string(), .results = load_results(folder)};
  read_if_there(folder / kMetricsFile, [&](const std::string& text) {
    for (const std::string_view line : split(text, "\r\n")) run.metrics.push_back(nlohmann::json::parse(line));
  });
  return run;
}

std::vector<Tally> RunHistory::load_results(const Path& folder) {
  std::vector<Tally> results;
  read_if_there(folder / kResultsFile,
                [&](const std::string& text) { nlohmann::json::parse(text).at("results").get_to(results); });
  return results;
}

void RunHistory::save(const Path& folder) const {
  std::string lines;
  for (const Metric& metric : metrics) lines += nlohmann::json(metric).dump() + "\n";
  write_file(folder / kMetricsFile, lines);
  write_file(folder / "report.html", run_report({this, 1}));
  // Last, because this file is what marks a run as finished.
  if (results.empty()) {
    remove(folder / kResultsFile);
  } else {
    write_file(folder / kResultsFile, nlohmann::json{{"results", results}}.dump(2) + "\n");
  }
}

}  // namespace starhop
