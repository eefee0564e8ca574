#pragma once

#include "search/entrants.h"
#include "search/network/network_evaluator.h"
#include "train/arena/schedule.h"
#include "train/config/player_spec.h"
#include "train/config/train_config.h"
#include "train/dataset/samples.h"
#include "train/learner/nnue_trainer.h"
#include "train/selfplay/adjudication.h"
#include "train/selfplay/evaluation.h"

namespace starhop {

using SharedNetwork = std::shared_ptr<const QuantisedNetwork>;

// All that training needs to know of a game. Any thread may use it.
class GameAdapter {
 public:
  using PlayGame = std::function<GameRecord(int64_t index)>;
  using ScoreGame = std::function<SeatSet(int64_t index)>;

  virtual ~GameAdapter() = default;

  virtual NetworkShape shape(int seats) const = 0;
  virtual LossSettings loss_settings() const = 0;
  virtual Network load(const Path& path, int seats) const = 0;

  // Games between untrained networks would never end. With no network, Normal plays a race, and the hand-written
  // evaluation a duel.
  virtual PlayGame selfplay(int seats, const SharedNetwork& network) const = 0;
  // Finishes a stored race that stopped at its first win, with the players of selfplay(). Without the other seats' last
  // moves, a network does not learn what a straggler costs.
  virtual std::function<GameRecord(GameRecord)> play_on(const SharedNetwork& network) const = 0;
  virtual Samples samples(const GameRecord& game) const = 0;
  // Game `index` of a match between two networks, or Hard for none, with the search that rates snapshots.
  virtual ScoreGame match(const std::array<SharedNetwork, 2>& players, const Schedule& schedule,
                          uint64_t seed) const = 0;
  // Against Easy, Normal and Hard.
  virtual std::vector<Tally> rate(const SharedNetwork& network, std::string_view search, int games, uint64_t seed,
                                  const std::function<void()>& on_game) const = 0;
};

template <Game G>
class AdapterOf final : public GameAdapter {
 public:
  explicit AdapterOf(const TrainConfig& config)
      : config_(config),
        rules_(parse_rules<G>(config.job.rules)),
        search_(PlayerSpec::parse_search(config.selfplay.search)) {
    for (const int seats : config.job.seats) shapes_[seats] = network_shape<G>(seats, config.network.layers);
  }

  NetworkShape shape(int seats) const override { return shapes_[seats]; }
  LossSettings loss_settings() const override {
    return {GameTraits<G>::Inputs::kPlaneSize, Duel<G> ? kDuelSaturation : 0};
  }
  Network load(const Path& path, int seats) const override { return load_network<G>(path, seats); }

  PlayGame selfplay(int seats, const SharedNetwork& network) const override {
    const auto runners = std::make_shared<RunnerPool<G>>(
        std::vector{network || Duel<G> ? entrant(network, search_) : reference_entrant<G>(Level::kNormal)},
        RunnerSettings{
            .exploration = config_.selfplay.exploration, .round_limit = config_.selfplay.round_limit, .play_on = true});
    return [runners, start = G::start(seats, rules_), seed = Rng(config_.job.seed, seats).next()](int64_t index) {
      return runners->play({.start = &start, .seed = seed, .index = index});
    };
  }

  std::function<GameRecord(GameRecord)> play_on(const SharedNetwork& network) const override {
    if (!Race<G>) return std::identity();
    const auto runners = std::make_shared<RunnerPool<G>>(
        std::vector{network ? entrant(network, search_) : reference_entrant<G>(Level::kNormal)},
        RunnerSettings{.exploration = {.opening = 0}, .round_limit = config_.selfplay.round_limit, .play_on = true});
    return [runners](GameRecord game) {
      const bool has_stopped = game.ending == Ending::kWin && std::ssize(game.moves) == game.decided_at;
      if (has_stopped && std::ranges::count(game.finished_at, kNull<int32_t>) > 0)
        game = runners->play_on(std::move(game));
      return game;
    };
  }

  Samples samples(const GameRecord& game) const override {
    return samples_of<G>(game, shapes_[game.seats()], static_cast<float>(config_.learner.lambda));
  }

  ScoreGame match(const std::array<SharedNetwork, 2>& players, const Schedule& schedule, uint64_t seed) const override {
    std::vector<Entrant<G>> entrants;
    for (const SharedNetwork& network : players)
      entrants.push_back(network ? entrant(network, config_.rating_search()) : reference_entrant<G>(Level::kHard));
    const auto runners = std::make_shared<RunnerPool<G>>(
        std::move(entrants), RunnerSettings{.exploration = {.opening = 2}, .even_openings = true});
    return [runners, &schedule, start = G::start(schedule.seats(), rules_), seed](int64_t index) {
      return scoring_seats<G>(runners->play({&start, schedule.seating(index), seed, index, schedule.set_of(index)}));
    };
  }

  std::vector<Tally> rate(const SharedNetwork& network, std::string_view search, int games, uint64_t seed,
                          const std::function<void()>& on_game) const override {
    const Entrant<G> challenger = entrant(network, PlayerSpec::parse_search(search));
    const G start = G::start(network->shape().seats, rules_);
    std::vector<Tally> tallies;
    for (const Level level : {Level::kEasy, Level::kNormal, Level::kHard})
      tallies.push_back(evaluate(challenger, reference_entrant<G>(level), start, games, seed, on_game));
    return tallies;
  }

 private:
  static Entrant<G> entrant(const SharedNetwork& network, const PlayerSpec& spec) {
    return search_entrant<G>(spec.name, network, spec.search, spec.limits);
  }

  const TrainConfig& config_;
  G::Rules rules_;
  PlayerSpec search_;
  std::array<NetworkShape, kMaxSeats + 1> shapes_;
};

}  // namespace starhop
