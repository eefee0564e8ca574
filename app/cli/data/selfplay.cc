#include <deque>
#include <nlohmann/json.hpp>

#include "app/cli/data/commands.h"
#include "core/support/progress.h"
#include "train/arena/make_entrant.h"
#include "train/config/games.h"
#include "train/config/launcher.h"
#include "train/config/selfplay_config.h"
#include "train/dataset/dataset_writer.h"
#include "train/selfplay/hall.h"
#include "train/selfplay/pipeline.h"

namespace starhop {
namespace {

// At a mixed table an option applies to the players that can follow it, but there must be one.
void require_effect(const SelfplayConfig& config, Scoring best) {
  if (best < Scoring::kOwnUnit && config.exploration.temperature > 0)
    throw InputError("temperature: none of these players scores its moves; set it to 0, and use epsilon to vary them");
  if (best < Scoring::kOwnUnit && config.candidates)
    throw InputError("candidates: none of these players scores its moves");
  if (best < Scoring::kEverySeat && config.seat_values)
    throw InputError("seat_values: none of these players values every seat, as `hand` and networks do");
}

// Successive games go through the numbers of seats, and the players move up a seat each time round.
template <Game G>
class Generator {
 public:
  Generator(const SelfplayConfig& config, std::span<const PlayerSpec> players)
      : seed_(config.job.seed), players_(std::ssize(players)) {
    const TableRules rules{.exploration = config.exploration,
                           .play_on = config.play_on,
                           .seat_values = config.seat_values,
                           .candidates = config.candidates};
    for (const int seats : config.job.seats) {
      starts_.push_back(G::start(seats, parse_rules<G>(config.job.rules)));
      std::vector<Entrant<G>> entrants = make_entrants<G>(players, seats);
      for (const Entrant<G>& entrant : entrants) best_scoring_ = std::max(best_scoring_, entrant.scoring);
      halls_.emplace_back(std::move(entrants), rules);
    }
  }

  Scoring best_scoring() const { return best_scoring_; }

  GameRecord play(int64_t index) {
    const auto [turn, which] = std::div(index, std::ssize(starts_));
    Fixture<G> fixture{.start = &starts_[which], .seed = seed_, .index = index};
    for (int seat = 0; seat < kMaxSeats; ++seat) fixture.entrants[seat] = static_cast<int>((seat + turn) % players_);
    return halls_[which].play(fixture);
  }

 private:
  uint64_t seed_;
  int64_t players_;
  Scoring best_scoring_ = Scoring::kNone;
  std::vector<G> starts_;
  std::deque<Hall<G>> halls_;
};

}  // namespace

void run_selfplay(CommandLine& command_line) {
  SelfplayConfig config;
  Options options = config.options();
  std::string out;
  std::string shard;
  command_line.use(options);
  command_line.add_config();
  command_line.add_key("--player", "Who plays; repeat it for a mixed table", "players");
  command_line.add_key("--games", "In the whole job");
  command_line.add("--out", out, "The dataset's folder, which is resumed if it exists", true);
  command_line.add("--shard", shard,
                   "I/N: play part I of the job, counting from 0 [from torchrun's or Slurm's variables]");
  command_line.add_key("--opening", "Rounds of random moves that each game begins with");
  command_line.add_key("--epsilon", "The chance of a uniformly drawn move");
  command_line.add_key("--temperature", "Draw from the softmax of the moves' scores, in moves of lead");
  command_line.add_key_switch("--play-on", "Go on after the first win until every seat has finished, as training does");
  command_line.add_key_switch("--seat-values", "Record every seat's value");
  command_line.add_key_switch("--candidates", "Record the root moves' scores and visits");
  command_line.add_job_keys();
  command_line.add_json();
  command_line.parse();
  config.job.settle(options);
  if (config.players.empty()) throw InputError("--player is required, or `players` in the YAML file");
  const Part part = shard.empty() ? Part::of_launcher() : in_context("--shard", [&] { return Part::parse(shard); });
  if (shard.empty() && part.count > 1)
    fmt::print(stderr, "Playing part {}/{}, as the launcher's variables say\n", part.number, part.count);
  const std::vector<PlayerSpec> players = PlayerSpec::parse_all(config.players);
  const Settings stored = dataset_settings(out);
  Settings settings = job_settings("selfplay", options, config.job, players);
  settings["shards"] = std::to_string(part.count);

  const ThreadLimit threads(config.job.threads);
  catch_interrupts();
  Games::with(config.job.game, [&]<Game G>() {
    Generator<G> generator(config, players);
    // A job that has begun can be resumed only with the settings that it has.
    if (stored.empty()) require_effect(config, generator.best_scoring());
    const Stopwatch stopwatch;
    DatasetWriter writer(out, config.job.game, settings, part.number, config.save_seconds);
    const int64_t before = writer.games();
    const int64_t positions_before = writer.positions();
    const int64_t total = part.games_of(config.games);
    if (before > 0) fmt::print(stderr, "Resuming {}, which has {} of the {} games\n", out, before, total);

    writer.fill([&] {
      Progress progress;
      generate_games(
          before, total, [&](int64_t game) { return generator.play(part.index_of(game)); },
          [&](GameRecord& game) {
            writer.add(std::move(game));
            progress.show_games(writer.games(), total, before);
            return true;
          });
    });
    const double seconds = stopwatch.seconds();
    const int64_t added = writer.positions() - positions_before;
    command_line.print({{"games", writer.games()},
                        {"positions", writer.positions()},
                        {"new_games", writer.games() - before},
                        {"new_positions", added},
                        {"seconds", seconds}},
                       fmt::format("{}: {} games and {} positions, made at {} positions/s\n", out, writer.games(),
                                   writer.positions(), abbreviate(static_cast<double>(added) / seconds)));
  });
}

}  // namespace starhop
