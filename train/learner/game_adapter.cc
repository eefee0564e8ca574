#include "train/learner/game_adapter.h"

#include "train/arena/make_entrant.h"
#include "train/arena/start_positions.h"
#include "train/dataset/samples.h"
#include "train/selfplay/adjudication.h"
#include "train/selfplay/evaluation.h"

namespace starhop {
namespace {

template <Game G>
class AdapterOf final : public GameAdapter {
 public:
  AdapterOf(const TrainConfig& config, int seats, const SampleSpec& samples)
      : config_(config),
        start_(G::start(seats, parse_rules<G>(config.job.rules))),
        search_(config.search_of(config.selfplay.search)),
        sampler_(samples, layout_of(start_), static_cast<float>(config.learner.lambda)),
        records_visits_(samples.kind == SampleSpec::Kind::kPositions),
        starts_(config.selfplay.starts, start_, config.job.seed),
        baseline_(config.best_response.empty() ? reference_entrant<G>(Level::kHard)
                                               : entrant_of(config.best_response)) {
    if (!config.best_response.empty()) baseline_.name = config.best_response;
    if (!config.evaluation.solution.empty()) {
      judge_.emplace(in_context("evaluation.solution", [&] {
        return make_entrant<G>(PlayerSpec::parse_solution(config.evaluation.solution), seats, start_.rules());
      }));
    }
    for (const PoolEntry& entry : config.pool(seats)) {
      if (!entry.is_fixed()) continue;
      fixed_opponents_[entry.player] = entry.player == config.best_response ? baseline_ : entrant_of(entry.player);
    }
  }

  int seats() const override { return start_.seats(); }

  SharedModel shipped_model() const override {
    const PlayerSpec best = PlayerSpec::parse("best");
    const BoardLayout& layout = layout_of(start_);
    return best.plays(layout) ? load_model<G>(best.network_file(layout), layout) : nullptr;
  }

  int games_at_once() const override {
    if (!records_visits_ || search_.limits.movetime > 0) return 1;
    std::vector others = {baseline_};
    for (const auto& [name, opponent] : fixed_opponents_) others.push_back(opponent);
    return starhop::games_at_once<G>(others, seats(), config_.selfplay.games_at_once);
  }

  SampleShape sample_shape() const override { return sampler_.shape(); }
  SampleBuffer samples(const GameRecord& game, SeatSet movers) const override { return sampler_(game, movers); }

  PlayGame selfplay(const SharedModel& model, std::span<const Opponent> opponents) const override {
    std::vector entrants = {learning_entrant(model)};
    for (const Opponent& opponent : opponents) {
      entrants.push_back(opponent.model ? entrant_of(*opponent.model, search_) : fixed_opponents_.at(opponent.name));
      if (opponent.model) entrants.back().name = opponent.name;
    }
    const auto runners = runners_of(std::move(entrants), {.exploration = config_.selfplay.exploration,
                                                          .round_limit = config_.selfplay.round_limit,
                                                          .play_on = true,
                                                          .candidates = records_visits_});
    return [this, runners, seed = Rng(config_.job.seed, seats()).next()](int64_t index, const Seating& seating) {
      return runners->play({&starts_.of_game(index), seating, seed, index});
    };
  }

  std::function<GameRecord(GameRecord)> play_on(const SharedModel& model) const override {
    if (!Race<G>) return std::identity();
    const auto runners =
        runners_of({learning_entrant(model)},
                   {.exploration = {.opening = 0}, .round_limit = config_.selfplay.round_limit, .play_on = true});
    return [runners](GameRecord game) {
      const bool has_stopped = game.ending == Ending::kWin && std::ssize(game.moves) == game.decided_at;
      if (!has_stopped || !std::ranges::contains(game.finished_at, kNull<int32_t>)) return game;
      return runners->play_on(std::move(game));
    };
  }

  ScoreGame match(const std::array<SharedModel, 2>& players, const Schedule& schedule, uint64_t seed) const override {
    std::vector<Entrant<G>> entrants;
    for (const SharedModel& model : players)
      entrants.push_back(model ? entrant_of(*model, rating_search_for(*model)) : baseline_);
    const auto runners = runners_of(std::move(entrants), {.exploration = {.opening = 2}, .even_openings = true});
    return [this, runners, &schedule, seed](int64_t index) {
      return scoring_seats<G>(runners->play({&start_, schedule.seating(index), seed, index, schedule.set_of(index)}));
    };
  }

  Strength rate(const Model& model, std::string_view search, int games, uint64_t seed, bool is_final,
                const std::function<void()>& on_game) const override {
    const Entrant<G> challenger = entrant_of(model, config_.search_of(search));
    Strength strength;
    const auto play = [&](const Entrant<G>& opponent) {
      strength.tallies.push_back(evaluate(challenger, opponent, start_, games, seed, on_game, judge_));
    };
    for (const Level level : {Level::kEasy, Level::kNormal, Level::kHard}) play(reference_entrant<G>(level));
    if (is_final && config_.has_own_target()) play(baseline_);
    if (judge_) {
      play(judge_->entrant());
      strength.uniform_accuracy = judge_->on_uniform_positions(challenger, games, seed);
    }
    return strength;
  }

 private:
  Entrant<G> entrant_of(const Model& model, const PlayerSpec& search) const {
    return model_entrant<G>(model, search, start_.rules());
  }

  Entrant<G> entrant_of(std::string_view player) const {
    return make_entrant<G>(PlayerSpec::parse(player), start_.seats(), start_.rules());
  }

  static std::shared_ptr<RunnerPool<G>> runners_of(std::vector<Entrant<G>> entrants, const RunnerSettings& settings) {
    return std::make_shared<RunnerPool<G>>(std::move(entrants), settings);
  }

  // In a run with a policy, `best` cannot use the run's search, and plays by its own with as many nodes.
  PlayerSpec rating_search_for(const Model& model) const {
    PlayerSpec spec = config_.rating_search();
    if (!config_.has_policy() || std::holds_alternative<std::shared_ptr<const BatchEvaluator>>(model.inference()))
      return spec;
    return {.search = {.hash = 1}, .limits = {.nodes = spec.limits.nodes}};
  }

  Entrant<G> warm_up_entrant() const {
    if (!GameTraits<G>::kWarmsUpByHand) return reference_entrant<G>(Level::kNormal);
    TrainConfig usual{.job = config_.job};
    usual.fit_to_game(usual.options());
    const PlayerSpec spec = config_.has_policy() ? usual.search_of(usual.selfplay.search) : search_;
    return search_entrant<G>("", nullptr, spec.search, spec.limits);
  }

  Entrant<G> learning_entrant(const SharedModel& model) const {
    Entrant<G> entrant = model ? entrant_of(*model, search_) : warm_up_entrant();
    entrant.name = PoolEntry::kSelf;
    return entrant;
  }

  const TrainConfig& config_;
  G start_;
  PlayerSpec search_;
  Sampler<G> sampler_;
  bool records_visits_;
  StartPositions<G> starts_;
  Entrant<G> baseline_;
  std::optional<PerfectJudge<G>> judge_;
  std::map<std::string, Entrant<G>> fixed_opponents_;
};

}  // namespace

std::unique_ptr<const GameAdapter> GameAdapter::of(const TrainConfig& config, int seats, const SampleSpec& samples) {
  std::unique_ptr<const GameAdapter> adapter;
  Games::with(config.job.game, [&]<Game G>() { adapter = std::make_unique<AdapterOf<G>>(config, seats, samples); });
  return adapter;
}

}  // namespace starhop
