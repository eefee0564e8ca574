#include "train/jobs/inspect_job.h"

#include "core/support/progress.h"
#include "search/games.h"
#include "search/network/policy_network.h"
#include "search/players/registry.h"
#include "search/solution_file.h"
#include "train/dataset/coverage.h"
#include "train/dataset/dataset_statistics.h"
#include "train/report/run_report.h"
#include "train/report/sweep_report.h"

namespace starhop {
namespace {

Inspection inspect_policy_network(const PolicyNetwork& network) {
  nlohmann::json json = {{"game", network.game},     {"rules", network.rules},
                         {"seats", network.seats},   {"kind", kNetworkKindNames[static_cast<int>(network.kind)]},
                         {"layers", network.layers}, {"parameters", network.parameters()}};
  if (network.kind == NetworkKind::kPython) json["class"] = network.class_name;
  return {json, fmt::format("A network with a policy for {}: {} parameters, trained under the rules {}\n",
                            quote(network.describe()), network.parameters(), quote(network.rules))};
}

Inspection inspect_solution(const Path& path) {
  const TensorFile header = TensorFile::header_of(path);
  const BoardLayout& layout =
      in_context(path.string(), [&]() -> auto& { return layout_of(header.note("game"), header.note("rules"), 2); });
  Games::with(layout.game, [&]<Game G>() { PlayerRegistry<G>::get().make(PlayerSpec::parse_solution(path), layout); });
  return {{{"game", layout.game}, {"rules", layout.rules}}, fmt::format("A solution of {}, verified\n", layout.rules)};
}

Inspection inspect_network(const Path& path) {
  if (PolicyNetwork::is_in(path)) return inspect_policy_network(PolicyNetwork::load(path));
  const Network network = Network::load(path);
  in_context(path.string(), [&] { return QuantisedNetwork(network); });
  size_t parameters = 0;
  for (const Network::Layer& layer : network.layers) parameters += layer.weights.size() + layer.bias.size();
  const NetworkShape& shape = network.shape;
  return {{{"game", shape.game},
           {"rules", shape.rules},
           {"seats", shape.seats},
           {"features", shape.features},
           {"inputs", shape.inputs},
           {"layers", shape.widths},
           {"parameters", parameters}},
          fmt::format("A network for {}: {} parameters, trained under the rules {}\n", shape.describe(), parameters,
                      quote(shape.rules))};
}

Inspection inspect_dataset(const Dataset& dataset, std::span<const std::string> gaps) {
  DatasetStatistics statistics;
  Games::with(dataset.game(), [&]<Game G>() { statistics = gather_statistics<G>(dataset); });
  uintmax_t bytes = 0;
  for (const Path& file : dataset.files()) bytes += file_size(file);

  Grid grid{{"seats", "games", "moves: least", "mean", "most", "wins by seat", "adjudicated", "endings"}};
  nlohmann::json by_seats;
  for (const auto& [seats, these] : statistics.by_seats) {
    const double mean = static_cast<double>(these.positions) / static_cast<double>(these.games);
    const std::vector wins(these.wins.begin(), these.wins.begin() + seats);
    const std::vector nearest(these.adjudicated_to.begin(), these.adjudicated_to.begin() + seats);
    std::vector<std::string> endings;
    for (const auto& [name, count] : these.endings) endings.push_back(fmt::format("{} {}", name, count));
    grid.rows.push_back(
        {std::to_string(seats), std::to_string(these.games), std::to_string(these.shortest),
         fmt::format("{:.1f}", mean), std::to_string(these.longest), fmt::to_string(fmt::join(wins, "/")),
         these.adjudicated > 0 ? fmt::format("{} ({})", these.adjudicated, fmt::join(nearest, "/")) : "0",
         fmt::to_string(fmt::join(endings, ", "))});
    by_seats.push_back({{"seats", seats},
                        {"games", these.games},
                        {"positions", these.positions},
                        {"moves", {{"least", these.shortest}, {"mean", mean}, {"most", these.longest}}},
                        {"wins_by_seat", wins},
                        {"adjudicated", these.adjudicated},
                        {"adjudicated_by_seat", nearest},
                        {"endings", these.endings}});
  }
  const Settings& settings = dataset.shards().front().settings;
  std::string details;
  for (const auto& [key, value] : settings) details += fmt::format("  {}: {}\n", key, value);
  for (const std::string& gap : gaps) details += fmt::format("Missing: {}\n", gap);
  const int64_t distinct = statistics.distinct.count();
  return {{{"game", dataset.game()},
           {"games", statistics.games},
           {"positions", statistics.positions},
           {"distinct", distinct},
           {"shards", dataset.files().size()},
           {"bytes", bytes},
           {"missing", gaps},
           {"by_seats", by_seats},
           {"settings", settings}},
          fmt::format("{} games of {}, {}: {} distinct, {} positions, {}B in {} shards\n{}The first shard was "
                      "made with\n{}",
                      statistics.games, dataset.game(), gaps.empty() ? "all verified" : "with others missing", distinct,
                      statistics.positions, abbreviate(static_cast<double>(bytes)), dataset.files().size(), grid.text(),
                      details)};
}

Inspection inspect_runs(const std::vector<std::string>& folders, Path page) {
  std::vector<RunHistory> runs;
  nlohmann::json json;
  std::string text;
  for (const std::string& folder : folders) {
    const RunHistory& run = runs.emplace_back(RunHistory::load(folder));
    std::map<int, Metric> latest;
    for (const Metric& metric : run.metrics) latest[metric.seats] = metric;
    Grid grid{{"seats", "minutes", "games", "positions", "loss", "against hard, in quick games"}};
    nlohmann::json latest_json = nlohmann::json::array();
    for (const auto& [seats, metric] : latest) {
      const auto hard = std::ranges::find(metric.strength, "hard", &Tally::opponent);
      grid.rows.push_back({std::to_string(seats), fmt::format("{:.1f}", metric.seconds / 60),
                           std::to_string(metric.games), std::to_string(metric.positions),
                           metric.loss ? fmt::format("{:.3f}", *metric.loss) : "-",
                           hard == metric.strength.end() ? "-" : fmt::format("{:.1f}%", 100 * hard->share())});
      latest_json.push_back(metric);
    }
    json["runs"]
        .emplace_back(run.summary())
        .update({{"run", folder}, {"finished", run.is_finished}, {"latest", latest_json}});
    text += fmt::format("{}: {}\n{}{}\n", folder, run.status(), grid.text(), run.summary_text());
  }
  if (page.empty() && runs.size() > 1) page = unused_name("runs-compared", ".html");
  if (!page.empty()) {
    require_new_file(page);
    write_file(page, run_report(runs));
    json["report"] = page;
    text += fmt::format("Charts: {}\n", page);
  }
  return {json, text};
}

}  // namespace

Inspection InspectJob::run() const {
  const ThreadLimit limit(threads);
  if (paths.size() == 1 && exists(Path(paths[0]) / SweepReport::kFile)) {
    if (partial || !page.empty())
      throw InputError("{}: it is a sweep, which has its own report and takes no options", paths[0]);
    const SweepReport sweep = SweepReport::load(paths[0]);
    return {sweep.json(), sweep.text(paths[0])};
  }
  const auto not_a_run = std::ranges::find_if(paths, [](const Path& path) { return !exists(path / "config.yaml"); });
  const bool is_dataset =
      not_a_run != paths.end() && (is_directory(Path(*not_a_run)) || Path(*not_a_run).extension() == kShardExtension);
  if (partial && !is_dataset) throw InputError("--partial is for a dataset");
  if (not_a_run == paths.end()) return inspect_runs(paths, page);
  const Path path = *not_a_run;
  if (!exists(path)) throw InputError("{}: there is no such file or folder", path);
  if (paths.size() > 1 || !page.empty())
    throw InputError("{}: it is not a run, and only runs are drawn together", path);
  if (!is_dataset) return is_solution_file(path) ? inspect_solution(path) : inspect_network(path);

  const Dataset dataset(path);
  if (!game.empty()) dataset.require_game(game);
  const std::vector<std::string> gaps = is_directory(path) ? find_gaps(dataset) : std::vector<std::string>();
  Inspection inspection = inspect_dataset(dataset, gaps);
  if (gaps.empty() || partial) return inspection;
  const std::string more = gaps.size() > 1 ? fmt::format(", and {} more", gaps.size() - 1) : "";
  inspection.fault =
      fmt::format("{}: missing: {}{}; finish the job, restore its shards or pass --partial", path, gaps[0], more);
  return inspection;
}

}  // namespace starhop
