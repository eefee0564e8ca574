#include "train/report/run_history.h"

#include <nlohmann/json.hpp>

#include "train/config/train_config.h"
#include "train/report/run_report.h"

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
  if (metric.policy_loss) json["policy_loss"] = *metric.policy_loss;
  if (metric.validation_loss) json["validation_loss"] = *metric.validation_loss;
  if (metric.uniform_accuracy) json["uniform_accuracy"] = *metric.uniform_accuracy;
  if (!metric.snapshot.empty())
    json.update({{"snapshot", metric.snapshot}, {"anchor", metric.anchor}, {"rating", metric.rating}});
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
            .strength = json.at("strength"),
            .snapshot = json.value("snapshot", ""),
            .anchor = json.value("anchor", ""),
            .rating = json.value("rating", Rating())};
  if (json.contains("uniform_accuracy")) metric.uniform_accuracy = json.at("uniform_accuracy").get<Accuracy>();
  if (json.contains("loss")) metric.loss = json.at("loss").get<double>();
  if (json.contains("policy_loss")) metric.policy_loss = json.at("policy_loss").get<double>();
  if (json.contains("validation_loss")) metric.validation_loss = json.at("validation_loss").get<double>();
}

RunHistory RunHistory::load(const Path& folder) {
  RunHistory run{.name = folder.string()};
  TrainConfig config;
  Options options = config.options();
  options.read(folder / "config.yaml");
  config.fit_to_game(options);
  run.settings = options.all_settings();
  run.load_results(folder);
  read_if_there(folder / kMetricsFile, [&](const std::string& text) {
    for (const std::string_view line : split(text, "\r\n")) run.metrics.push_back(nlohmann::json::parse(line));
  });
  return run;
}

void RunHistory::load_results(const Path& folder) {
  read_if_there(folder / kResultsFile, [&](const std::string& text) {
    const auto json = nlohmann::json::parse(text);
    json.at("results").get_to(results);
    selections = json.value("networks", std::vector<Selection>());
    if (json.contains("uniform_accuracy")) uniform_accuracy = json.at("uniform_accuracy").get<Accuracy>();
    divergence = json.value("divergence", "");
    is_finished = true;
  });
}

std::string_view RunHistory::status() const {
  if (!is_finished) return "unfinished";
  if (!divergence.empty()) return "diverged";
  if (selections.empty()) return "finished";
  if (std::ranges::any_of(selections, &Selection::has_collapsed)) return "collapsed";
  return std::ranges::all_of(selections, &Selection::has_improved) ? "improved" : "not improved";
}

std::vector<std::string> RunHistory::remarks() const {
  if (!is_finished) return {};
  std::vector<std::string> remarks = selection_remarks(selections);
  const auto target = settings.find("best_response");
  for (const Tally& tally : results) {
    if (target == settings.end() || tally.opponent != target->second) continue;
    const double fair_share = 1.0 / tally.seats;
    remarks.push_back(
        fmt::format("At {} seats it gains {:+.1f} points ({:+.1f} to {:+.1f}) on a fair share against {}. That is a "
                    "lower bound on that player's exploitability.",
                    tally.seats, 100 * (tally.share() - fair_share), 100 * (tally.interval().low - fair_share),
                    100 * (tally.interval().high - fair_share), tally.opponent));
  }
  if (!divergence.empty()) remarks.insert(remarks.begin(), fmt::format("Training diverged: {}.", divergence));
  return remarks;
}

nlohmann::json RunHistory::summary() const {
  nlohmann::json json = {{"status", status()}, {"remarks", remarks()}, {"networks", selections}, {"results", results}};
  if (uniform_accuracy) json["uniform_accuracy"] = *uniform_accuracy;
  if (!divergence.empty()) json["divergence"] = divergence;
  return json;
}

std::string RunHistory::summary_text() const {
  std::string text;
  if (!results.empty()) text += fmt::format("{}{}\n", tally_grid(results).text(), tally_caption(results));
  if (uniform_accuracy) text += "\n" + accuracy_grid(results, *uniform_accuracy).text();
  if (!selections.empty()) text += "\n" + selection_grid(selections).text();
  for (const std::string& remark : remarks()) text += remark + "\n";
  return text;
}

void RunHistory::save(const Path& folder) const {
  std::string lines;
  for (const Metric& metric : metrics) lines += nlohmann::json(metric).dump() + "\n";
  write_file(folder / kMetricsFile, lines);
  write_file(folder / "report.html", run_report({this, 1}));
  // Last, because this file is what marks a run as finished.
  if (!is_finished) {
    remove(folder / kResultsFile);
  } else {
    write_file(folder / kResultsFile, summary().dump(2) + "\n");
  }
}

}  // namespace starhop
