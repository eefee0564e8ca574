#include <deque>
#include <nlohmann/json.hpp>

#include "app/cli/data/commands.h"
#include "core/support/log.h"
#include "core/support/progress.h"
#include "train/arena/make_entrant.h"
#include "train/config/games.h"
#include "train/config/launcher.h"
#include "train/config/selfplay_config.h"
#include "train/dataset/dataset_writer.h"
#include "train/selfplay/pipeline.h"
#include "train/selfplay/runner_pool.h"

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
    const RunnerSettings rules{.exploration = config.exploration,
                               .play_on = config.play_on,
                               .seat_values = config.seat_values,
                               .candidates = config.candidates};
    for (const int seats : config.job.seats) {
      starts_.push_back(G::start(seats, parse_rules<G>(config.job.rules)));
      std::vector<Entrant<G>> entrants = make_entrants<G>(players, seats);
      for (const Entrant<G>& entrant : entrants) best_scoring_ = std::max(best_scoring_, entrant.scoring);
      runners_.emplace_back(std::move(entrants), rules);
    }
  }

  Scoring best_scoring() const { return best_scoring_; }

  GameRecord play(int64_t index) {
    const auto [turn, which] = std::div(index, std::ssize(starts_));
    GameSpec<G> spec{.start = &starts_[which], .seed = seed_, .index = index};
    for (int seat = 0; seat < kMaxSeats; ++seat) spec.entrants[seat] = static_cast<int>((seat + turn) % players_);
    return runners_[which].play(spec);
  }

 private:
  uint64_t seed_;
  int64_t players_;
  Scoring best_scoring_ = Scoring::kNone;
  std::vector<G> starts_;
  std::deque<RunnerPool<G>> runners_;
};

struct Totals {
  int64_t games = 0;
  int64_t positions = 0;
  int64_t new_games = 0;
  int64_t new_positions = 0;
};

// Plays what the folder lacks of some parts of a job.
class Job {
 public:
  using Play = std::function<GameRecord(int64_t index)>;

  // The config must outlive this.
  Job(const SelfplayConfig& config, Path out, Settings settings, Play play)
      : config_(config), out_(std::move(out)), settings_(std::move(settings)), play_(std::move(play)) {}

  const Totals& totals() const { return totals_; }

  void play_part(Part part) {
    DatasetWriter writer(out_, config_.job.game, settings_, part.number, config_.save_seconds);
    const int64_t before = writer.games();
    const int64_t positions_before = writer.positions();
    const int64_t total = part.games_of(config_.games);
    if (part.count > 1) write_log("Playing part {}/{}\n", part.number, part.count);
    if (before > 0) write_log("Resuming {}, which has {} of the {} games\n", out_, before, total);

    writer.fill([&] {
      Progress progress;
      generate_games(
          before, total, [&](int64_t game) { return play_(part.index_of(game)); },
          [&](GameRecord& game) {
            writer.add(std::move(game));
            progress.show_games(writer.games(), total, before);
            return true;
          });
    });
    totals_.games += writer.games();
    totals_.positions += writer.positions();
    totals_.new_games += writer.games() - before;
    totals_.new_positions += writer.positions() - positions_before;
  }

  // Leaves to other processes the parts that they are playing.
  void play_free_parts(std::span<const Part> parts) {
    play_if_free(parts.front());
    // A writer reads every shard's metadata, which is too slow a way to learn that a part is complete.
    std::map<int, Totals> stored;
    for (const Path& file : list_files(out_, kShardExtension)) {
      const ShardInfo shard = read_shard_info(file);
      stored[shard.part].games += shard.games();
      stored[shard.part].positions += shard.positions();
    }
    for (const Part part : parts.subspan(1)) {
      if (stored[part.number].games < part.games_of(config_.games)) {
        play_if_free(part);
      } else {
        totals_.games += stored[part.number].games;
        totals_.positions += stored[part.number].positions;
      }
    }
  }

 private:
  void play_if_free(Part part) try { play_part(part); } catch (const InUse&) {
    write_log("Another process is playing part {}/{}\n", part.number, part.count);
  }

  const SelfplayConfig& config_;
  Path out_;
  Settings settings_;
  Play play_;
  Totals totals_;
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
  const std::vector<PlayerSpec> players = PlayerSpec::parse_all(config.players);
  const Settings stored = dataset_settings(out);
  const std::vector<Part> parts =
      shard.empty() ? parts_of_launcher(stored.contains("shards") ? to_number<int>(stored.at("shards")) : std::nullopt)
                    : std::vector{in_context("--shard", [&] { return Part::parse(shard); })};
  Settings settings = job_settings("selfplay", options, config.job, players);
  settings["shards"] = std::to_string(parts.front().count);

  const ThreadLimit threads(config.job.threads);
  catch_interrupts();
  Games::with(config.job.game, [&]<Game G>() {
    Generator<G> generator(config, players);
    // A job that has begun can be resumed only with the settings that it has.
    if (stored.empty() && config.play_on && !Race<G>)
      throw InputError("play_on: a game of {} cannot go on after it has been won", G::kName);
    if (stored.empty()) require_effect(config, generator.best_scoring());
    const Stopwatch stopwatch;
    Job job(config, out, settings, [&](int64_t index) { return generator.play(index); });
    if (parts.size() == 1) {
      job.play_part(parts.front());
    } else {
      job.play_free_parts(parts);
    }
    const double seconds = stopwatch.seconds();
    const Totals& totals = job.totals();
    command_line.print({{"games", totals.games},
                        {"positions", totals.positions},
                        {"new_games", totals.new_games},
                        {"new_positions", totals.new_positions},
                        {"seconds", seconds}},
                       fmt::format("{}: {} games and {} positions, made at {} positions/s\n", out, totals.games,
                                   totals.positions, abbreviate(static_cast<double>(totals.new_positions) / seconds)));
  });
}

}  // namespace starhop
