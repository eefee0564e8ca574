#include "train/jobs/eval_job.h"

#include <nlohmann/json.hpp>

#include "core/support/progress.h"
#include "train/arena/make_entrant.h"
#include "train/selfplay/evaluation.h"

namespace starhop {

Options EvalConfig::options() {
  Options options;
  job.declare(options);
  options.add("games", games, 1, kMostGames);
  options.add("solution", solution);
  return options;
}

nlohmann::json EvalReport::json() const {
  nlohmann::json json = {{"player", player}, {"results", results}};
  if (uniform_accuracy) json["uniform_accuracy"] = *uniform_accuracy;
  return json;
}

std::string EvalReport::text() const {
  const std::string wins = tally_grid(results).text() + tally_caption(results) + "\n";
  return uniform_accuracy ? wins + "\n" + accuracy_grid(results, *uniform_accuracy).text() : wins;
}

EvalJob::EvalJob(EvalConfig config, const Options& given, PlayerSpec player, std::vector<PlayerSpec> opponents)
    : config_(std::move(config)), player_(std::move(player)), opponents_(std::move(opponents)) {
  config_.job.settle(given);
  if (opponents_.empty()) throw InputError("against: it needs at least one player");
  if (!config_.solution.empty() && !std::ranges::contains(opponents_, Path(config_.solution), &PlayerSpec::solution))
    opponents_.push_back(in_context("solution", [&] { return PlayerSpec::parse_solution(config_.solution); }));
  if (!given.given("seats")) config_.job.drop_unplayable(player_);
}

EvalReport EvalJob::run() const {
  const JobConfig& job = config_.job;
  const ThreadLimit threads(job.threads);
  EvalReport report{player_.name};
  Games::with(job.game, [&]<Game G>() {
    const auto rules = parse_rules<G>(job.rules);
    // Every player is loaded before any game is played.
    std::vector<std::pair<Entrant<G>, std::vector<Entrant<G>>>> rows;
    for (const int seats : job.seats)
      rows.emplace_back(make_entrant<G>(player_, seats, rules), make_entrants<G>(opponents_, seats, rules));

    std::optional<PerfectJudge<G>> judge;
    for (const Entrant<G>& opponent : rows[0].second)
      if (opponent.draw_position) judge.emplace(opponent);

    Progress progress;
    int64_t played = 0;
    const int64_t total = config_.games * std::ssize(rows) * std::ssize(opponents_);
    const auto on_game = [&] { progress.show_games(++played, total); };
    for (size_t i = 0; i < rows.size(); ++i) {
      const G start = G::start(job.seats[i], rules);
      for (const Entrant<G>& opponent : rows[i].second)
        report.results.push_back(evaluate(rows[i].first, opponent, start, config_.games, job.seed, on_game, judge));
    }
    if (judge) report.uniform_accuracy = judge->on_uniform_positions(rows[0].first, config_.games, job.seed);
  });
  return report;
}

}  // namespace starhop
