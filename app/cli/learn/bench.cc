#include <hwy/targets.h>

#include <nlohmann/json.hpp>

#include "app/cli/learn/commands.h"
#include "app/cli/learn/policy_bench.h"
#include "app/cli/learn/signature.h"
#include "core/perft.h"
#include "core/support/progress.h"
#include "search/games.h"
#include "train/arena/make_entrant.h"
#include "train/learner/game_adapter.h"
#include "train/learner/nnue_architecture.h"
#include "train/report/grid.h"
#include "train/selfplay/game_runner.h"
#include "train/selfplay/pipeline.h"
#include "train/selfplay/replay_game.h"

namespace starhop {
namespace {

// How much work() does in a second, where each call returns how much it did.
template <class Work>
double rate_of(double seconds, Work work) {
  work(0);
  const Stopwatch stopwatch;
  double done = 0;
  for (int64_t call = 1; call == 1 || stopwatch.seconds() < seconds; ++call) done += static_cast<double>(work(call));
  return done / stopwatch.seconds();
}

// The rates on one thread for one number of seats.
template <Game G>
class Bench {
 public:
  Bench(const JobConfig& job, int seats, double seconds)
      : job_(job), start_(G::start(seats, parse_rules<G>(job.rules))), seconds_(seconds) {
    const std::vector entrants = {entrant("hard")};
    GameRunner<G> runner(entrants, {});
    for (int index = 0; index < 8; ++index) {
      replay_game<G>(runner.play({.start = &start_, .seed = job.seed, .index = index}),
                     [&](size_t /*number*/, const G& position, auto&&...) { positions_.push_back(position); });
    }
    Rng(job.seed).shuffle(positions_);
  }

  std::vector<std::pair<std::string, std::function<double()>>> measures() const {
    const auto moves = [](const GameRecord& game) { return game.moves.size(); };
    return {
        {"perft nodes", [this] { return rate_of(seconds_, [&](int64_t call) { return perft(position(call), 3); }); }},
        {"normal moves", [=, this] { return game_rate("normal", moves); }},
        {"normal moves with no harness", [this] { return bare_move_rate(); }},
        {"hard games", [this] { return game_rate("hard", [](const GameRecord& /*game*/) { return 1; }); }},
        {"one-ply network moves", [=, this] { return game_rate("best,search=greedy", moves, {.temperature = 0.03}); }},
        {"hand alpha-beta nodes", [this] { return search_rate("hand,search=paranoid"); }},
        {"network search nodes", [this] { return search_rate("best"); }},
        {"learner samples", [this] { return learner_rate(); }},
        {"simulations with no model", [this] { return PolicyBench(job_, start_.seats(), seconds_).free_model_rate(); }},
        {"mlp evaluations in self-play", [this] { return policy_rates().selfplay; }},
        {"mlp evaluations in a bare loop", [this] { return policy_rates().bare; }}};
  }

 private:
  Entrant<G> entrant(std::string_view text) const {
    return make_entrant<G>(PlayerSpec::parse(text), start_.seats(), start_.rules());
  }
  const PolicyBench::Rates& policy_rates() const {
    if (!policy_rates_) policy_rates_ = PolicyBench(job_, start_.seats(), seconds_).mlp_rates();
    return *policy_rates_;
  }
  const G& position(int64_t call) const { return positions_[call % positions_.size()]; }

  template <class Count>
  double game_rate(std::string_view player, Count count, const Exploration& exploration = {}) const {
    const std::vector entrants = {entrant(player)};
    GameRunner<G> runner(entrants, {.exploration = exploration});
    return rate_of(seconds_, [&](int64_t call) {
      return count(runner.play({.start = &start_, .seed = job_.seed, .index = call}));
    });
  }

  double bare_move_rate() const {
    const auto player = entrant("normal").make();
    PositionHistory<G> history(start_);
    Rng rng(job_.seed);
    return rate_of(seconds_, [&](int64_t /*call*/) {
      history.restart(start_);
      for (int ply = 0; ply < start_.seats(); ++ply) history.play(GameTraits<G>::opening_move(history.position(), rng));
      while (!history.result().over() && history.position().ply() < G::kRoundLimit * start_.seats())
        history.play(player->choose(history, {}, rng).move());
      return history.position().ply();
    });
  }

  double search_rate(std::string_view text) const {
    const auto player = entrant(text).make();
    Rng rng(job_.seed);
    return rate_of(seconds_, [&](int64_t call) {
      PositionHistory<G> history(position(call));
      player->new_game();
      return player->choose(history, {.nodes = 100'000}, rng).nodes;
    });
  }

  double learner_rate() const {
    TrainConfig config{.job = job_};
    config.fit_to_game(TrainConfig().options());
    const auto architecture = NnueArchitecture::of(config, start_.seats());
    const auto adapter = GameAdapter::of(config, start_.seats(), architecture->samples());
    Replay replay(adapter->sample_shape(), config.learner.replay);
    const auto play = adapter->selfplay(nullptr, {});
    const int64_t wanted = config.learner.replay / (GameTraits<G>::kWarmsUpByHand ? 32 : 1);  // a search plays slowly
    for (int64_t index = 0; replay.added() < wanted; ++index) replay.add(adapter->samples(play(index, {}), kAllSeats));
    const auto trainer = architecture->trainer(*architecture->untrained(job_.seed));
    Batch batch;
    return rate_of(seconds_, [&](int64_t call) {
      replay.draw(batch, config.learner.batch, Rng(job_.seed, call));
      trainer->step(batch, config.learner.rate);
      return batch.size;
    });
  }

  const JobConfig& job_;
  G start_;
  double seconds_;
  std::vector<G> positions_;
  mutable std::optional<PolicyBench::Rates> policy_rates_;
};

void print_signatures(const CommandLine& command_line) {
  Grid grid{{"what", "signature"}};
  nlohmann::json json;
  for (const auto& [name, signature] : signatures()) {
    grid.rows.push_back({name, signature});
    json[name] = signature;
  }
  command_line.print({{"signatures", json}}, grid.text());
}

}  // namespace

void run_bench(CommandLine& command_line) {
  JobConfig job{.seats = {2, 3, 4, 6}};
  double seconds = 0.5;
  std::string only;
  bool without_avx512 = false;
  bool wants_signatures = false;
  Options options;
  job.declare(options);
  options.add("seconds", seconds, 0.001, 600);
  command_line.use(options);
  command_line.add_key("--seconds", "For each figure");
  command_line.add("--only", only, "The name of the one row to measure");
  command_line.add_switch("--no-avx512", without_avx512, "Keep Starhop's own vector code to AVX2");
  command_line.add_switch("--signature", wants_signatures,
                          "In place of speeds, print what fixed searches and trainings come to");
  command_line.add_position_keys();
  command_line.add_key("--seed", "Decides the positions");
  command_line.add_json();
  command_line.parse();
  job.settle(options);
  if (without_avx512) hwy::DisableTargets(HWY_AVX2 - 1);  // better targets have lower bits
  if (wants_signatures) {
    for (const char* flag : {"--seconds", "--only", "--game", "--rules", "--seats", "--seed"})
      if (command_line.has_flag(flag)) throw InputError("{} has no effect with --signature", flag);
    return print_signatures(command_line);
  }

  const ThreadLimit one_thread(1);
  Grid grid{{"a second, on one thread"}};
  nlohmann::json results;
  for (const int seats : job.seats) {
    grid.header.push_back(fmt::format("{} seats", seats));
    nlohmann::json& result = results.emplace_back(nlohmann::json{{"seats", seats}});
    Games::with(job.game, [&]<Game G>() {
      const Bench<G> bench(job, seats, seconds);
      auto measures = bench.measures();
      if (!only.empty()) {
        std::vector<std::string_view> names;
        for (const auto& [name, measure] : measures) names.emplace_back(name);
        measures = {measures[in_context("--only", [&] { return parse_choice(only, names); })]};
      }
      for (size_t row = 0; const auto& [name, measure] : measures) {
        const double rate = measure();
        if (row == grid.rows.size()) grid.rows.push_back({name});
        grid.rows[row++].push_back(abbreviate(rate));
        result[name] = rate;
      }
    });
  }
  command_line.print({{"results", results}}, grid.text());
}

}  // namespace starhop
