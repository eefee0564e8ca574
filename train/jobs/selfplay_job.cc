#include "train/jobs/selfplay_job.h"

#include <deque>
#include <nlohmann/json.hpp>

#include "core/support/log.h"
#include "core/support/progress.h"
#include "train/arena/make_entrant.h"
#include "train/arena/start_positions.h"
#include "train/dataset/dataset_writer.h"
#include "train/selfplay/pipeline.h"
#include "train/selfplay/runner_pool.h"

namespace starhop {
namespace {

// At a mixed table an option applies to the players that can follow it, but there must be one.
void require_effect(const SelfplayConfig& config, Scoring best, std::span<const PlayerSpec> players) {
  const bool may_give_policy =
      std::ranges::any_of(players, [](const PlayerSpec& player) { return player.payload != nullptr; });
  if (best < Scoring::kOwnUnit && config.exploration.temperature > 0)
    throw InputError("temperature: none of these players scores its moves; set it to 0, and use epsilon to vary them");
  if (best < Scoring::kOwnUnit && !may_give_policy && config.candidates)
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
    const auto rules = parse_rules<G>(config.job.rules);
    const RunnerSettings settings{.exploration = config.exploration,
                                  .play_on = config.play_on,
                                  .seat_values = config.seat_values,
                                  .candidates = config.candidates};
    for (const int seats : config.job.seats) {
      starts_.emplace_back(config.starts, G::start(seats, rules), seed_);
      std::vector<Entrant<G>> entrants = make_entrants<G>(players, seats, rules);
      for (const Entrant<G>& entrant : entrants) best_scoring_ = std::max(best_scoring_, entrant.scoring);
      games_at_once_ =
          std::min(games_at_once_, runners_.emplace_back(std::move(entrants), settings).games_at_once(seats));
    }
  }

  Scoring best_scoring() const { return best_scoring_; }
  int games_at_once() const { return games_at_once_; }

  std::string describe_starts() const {
    uint64_t hash = 0;
    for (const StartPositions<G>& starts : starts_) hash = scramble(hash + starts.fingerprint());
    return fmt::format("positions {:016x}", hash);
  }

  GameRecord play(int64_t index) {
    const auto [turn, which] = std::div(index, std::ssize(starts_));
    GameSpec<G> spec{.start = &starts_[which].of_game(index), .seed = seed_, .index = index};
    for (int seat = 0; seat < kMaxSeats; ++seat) spec.entrants[seat] = static_cast<int>((seat + turn) % players_);
    return runners_[which].play(spec);
  }

 private:
  uint64_t seed_;
  int64_t players_;
  Scoring best_scoring_ = Scoring::kNone;
  int games_at_once_ = INT_MAX;
  std::vector<StartPositions<G>> starts_;
  std::deque<RunnerPool<G>> runners_;
};

// Plays what the folder lacks of some parts of a job.
class PartPlayer {
 public:
  using Play = std::function<GameRecord(int64_t index)>;

  // The config must outlive this.
  PartPlayer(const SelfplayConfig& config, Path out, Settings settings, Play play, int games_at_once)
      : config_(config),
        out_(std::move(out)),
        settings_(std::move(settings)),
        play_(std::move(play)),
        games_at_once_(games_at_once) {}

  const SelfplayReport& totals() const { return totals_; }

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
          },
          games_at_once_);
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
    std::map<int, SelfplayReport> stored;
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
  int games_at_once_;
  SelfplayReport totals_;
};

}  // namespace

nlohmann::json SelfplayReport::json() const {
  return {{"games", games},
          {"positions", positions},
          {"new_games", new_games},
          {"new_positions", new_positions},
          {"seconds", seconds}};
}

SelfplayJob::SelfplayJob(SelfplayConfig config, const Options& given, std::vector<PlayerSpec> players, Path out,
                         std::optional<Part> part)
    : config_(std::move(config)), players_(std::move(players)), out_(std::move(out)) {
  config_.job.settle(given);
  if (players_.empty()) throw InputError("--player is required, or `players` in the YAML file");
  const Settings stored = dataset_settings(out_);
  is_resumed_ = !stored.empty();
  parts_ = part ? std::vector{*part}
                : parts_of_launcher(stored.contains("shards") ? to_number<int>(stored.at("shards")) : std::nullopt);
  settings_ = job_settings("selfplay", config_.options(), config_.job, players_);
  if (config_.starts.path.empty()) {
    if (config_.starts.share != 1) throw InputError("starts_share: it has no effect without starts");
    // As in a dataset from before there were these keys.
    settings_.erase("starts");
    settings_.erase("starts_share");
  }
  settings_["shards"] = std::to_string(parts_.front().count);
}

SelfplayReport SelfplayJob::run() const {
  const ThreadLimit threads(config_.job.threads);
  SelfplayReport report;
  Games::with(config_.job.game, [&]<Game G>() {
    Generator<G> generator(config_, players_);
    // A job that has begun can be resumed only with the settings that it has.
    if (!is_resumed_ && config_.play_on && !Race<G>)
      throw InputError("play_on: a game of {} cannot go on after it has been won", G::kName);
    if (!is_resumed_) require_effect(config_, generator.best_scoring(), players_);

    Settings settings = settings_;
    if (!config_.starts.path.empty()) settings["starts"] = generator.describe_starts();

    const Stopwatch stopwatch;
    PartPlayer player(
        config_, out_, settings, [&](int64_t index) { return generator.play(index); }, generator.games_at_once());
    if (parts_.size() == 1) {
      player.play_part(parts_.front());
    } else {
      player.play_free_parts(parts_);
    }
    report = player.totals();
    report.seconds = stopwatch.seconds();
  });
  return report;
}

}  // namespace starhop
