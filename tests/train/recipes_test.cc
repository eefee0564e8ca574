// The recipes of docs/architecture.md. That for a feature set is search/chinese_checkers/reach_features.h.
#include <gtest/gtest.h>

#include "search/network/tensor_file.h"
#include "search/players/registry.h"
#include "search/searches/search_player.h"
#include "tests/support/positions.h"
#include "tests/support/scratch.h"
#include "train/learner/train_job.h"
#include "train/selfplay/evaluation.h"

namespace starhop {
namespace {

// A search: it judges each move by the best move that could follow it if the others stood still.
template <Game G, Evaluator<G> E>
class TwoMovesAhead final : public SearchPlayer<G, E> {
 public:
  using SearchPlayer<G, E>::SearchPlayer;

 private:
  void search_root(PositionHistory<G>& history, Budget& budget, Rng& rng) override {
    SearchResult<G>& root = this->root_;
    const int seat = history.position().to_move();
    for (size_t i = 0; i < root.moves.size(); ++i) {
      G position = history.position();
      position.play(root.moves[i]);
      position.give_turn_to(seat);
      typename G::MoveList moves;
      MoveScores<G> scores;
      position.legal_moves(moves);
      this->evaluator_.score_moves(position, moves, seat, scores);
      budget.count(moves.size());
      root.scores[i] += std::ranges::max(std::span(scores).first(moves.size()));
    }
    root.best = draw_best({root.scores.data(), root.moves.size()}, rng);
    this->anchor_scores(history.position());  // since those sums are not leads
  }
};

// An opponent.
Entrant<Position> make_planner(const PlayerSpec& /*spec*/, const BoardLayout& /*layout*/) {
  using Search = TwoMovesAhead<Position, checkers::HandEvaluator>;
  return {.make = [] { return std::make_unique<Search>(checkers::HandEvaluator(), SearchSettings()); },
          .scoring = Scoring::kEverySeat};
}

// A model for two seats: a weight for each feature gives the value, and each action has a logit.
struct Linear final : Model, BatchEvaluator, std::enable_shared_from_this<Linear> {
  static constexpr int64_t kFeatures = 2 * checkers::kHoles;
  std::vector<float> weights = std::vector<float>(kFeatures + star_layout(2).actions());

  float value(const auto& features, int first, int end) const {
    return std::accumulate(&features[first], &features[end - 1] + 1, 0.0F,
                           [&](float sum, int i) { return sum + weights[i]; });
  }

  void evaluate(EvaluationBatch& batch) const override {
    batch.logits.clear();
    batch.values.clear();
    for (const uint16_t action : batch.actions) batch.logits.push_back(weights[kFeatures + action]);
    for (size_t i = 0; i < batch.size(); ++i) {
      const float own = value(batch.features, batch.feature_offsets[i], batch.feature_offsets[i + 1]);
      batch.values.insert(batch.values.end(), {own, -own});
    }
  }

  Inference inference() const override { return std::shared_ptr<const BatchEvaluator>(shared_from_this()); }
  uint64_t checksum() const override {
    return std::hash<std::string_view>()(
        {reinterpret_cast<const char*>(weights.data()), std::span(weights).size_bytes()});
  }
  void add_to(TensorFile& file, const std::string& prefix) const override {
    file.add<float>(prefix + "weights", weights, {std::ssize(weights)});
  }
  void read_from(const TensorFile& file, const std::string& prefix) {
    weights = file.get<float>(prefix + "weights", {std::ssize(weights)});
  }
  void save(const Path& path) const override {
    TensorFile file;
    add_to(file, "");
    file.save(path);
  }
};

// Stochastic gradient descent, a sample at a time.
class LinearTrainer final : public Trainer {
 public:
  explicit LinearTrainer(const Linear& start) { model_.weights = start.weights; }

  Losses step(const Batch& batch, double rate) override {
    const float before = loss(batch);
    for (int64_t i = 0; i < batch.size; ++i) {
      const auto change = static_cast<float>(rate * error(batch, i));
      for (int k = batch.feature_offsets[i]; k < batch.feature_offsets[i + 1]; ++k)
        model_.weights[batch.features[k]] -= change;

      const auto logit = [&](int k) -> float& { return model_.weights[Linear::kFeatures + batch.actions[k]]; };
      float total = 0;
      for (int k = batch.action_offsets[i]; k < batch.action_offsets[i + 1]; ++k) total += std::exp(logit(k));
      for (int k = batch.action_offsets[i]; k < batch.action_offsets[i + 1]; ++k)
        logit(k) -= 0.1F * (std::exp(logit(k)) / total - batch.policy[k]);
    }
    ++steps_;
    return {before};
  }

  float loss(const Batch& batch) const override {
    float total = 0;
    for (int64_t i = 0; i < batch.size; ++i) total += error(batch, i) * error(batch, i);
    return total / static_cast<float>(batch.size);
  }

  int64_t steps() const override { return steps_; }
  void synchronise(const ProcessGroup& group) override {
    for (float& weight : model_.weights) weight /= static_cast<float>(group.size());
    group.all_reduce(model_.weights);
  }
  SharedModel model() const override { return std::make_shared<Linear>(model_); }
  void add_to(TensorFile& file, const std::string& prefix) const override { model_.add_to(file, prefix); }
  void read_from(const TensorFile& file, const std::string& prefix, int64_t steps) override {
    model_.read_from(file, prefix);
    steps_ = steps;
  }

 private:
  float error(const Batch& batch, int64_t i) const {
    return model_.value(batch.features, batch.feature_offsets[i], batch.feature_offsets[i + 1]) - batch.values[2 * i];
  }

  Linear model_;
  int64_t steps_ = 0;
};

struct LinearArchitecture final : Architecture {
  SampleSpec samples() const override { return {SampleSpec::Kind::kPositions}; }
  SharedModel untrained(uint64_t /*seed*/) const override { return std::make_shared<Linear>(); }
  SharedModel load(const Path& path) const override { return read_from(TensorFile::load(path, kMebibyte), ""); }
  SharedModel read_from(const TensorFile& file, const std::string& prefix) const override {
    auto model = std::make_shared<Linear>();
    model->read_from(file, prefix);
    return model;
  }
  std::unique_ptr<Trainer> trainer(const Model& start) const override {
    return std::make_unique<LinearTrainer>(dynamic_cast<const Linear&>(start));
  }
};

TEST(Recipes, ASearchAndAnOpponent) {
  PlayerRegistry<Position>::get().add("planner", make_planner);
  const auto player = [](const char* text) {
    return PlayerRegistry<Position>::get().make(PlayerSpec::parse(text), star_layout(2));
  };
  EXPECT_GT(evaluate(player("planner"), player("hand,search=greedy"), Position::start(2), 40, 1).wins, 26);
}

TEST(Recipes, AModel) {
  const Scratch scratch;
  const auto train = [&](std::string_view positions) {
    TrainConfig config;
    Options options = config.options();
    for (const std::string_view setting :
         split("seats=2 selfplay.search=nodes=300 selfplay.warmup=16000 selfplay.chunk=2048 learner.batch=64 "
               "learner.rate=0.005 evaluation.search=nodes=100 evaluation.games=2 evaluation.progress_games=1"))
      options.assign(setting);
    options.assign(positions);
    const auto make = [](auto&&...) { return std::make_unique<LinearArchitecture>(); };
    return TrainJob(config, options, scratch / "run", make).run().value();
  };
  const RunHistory first = train("positions=16000");
  const RunHistory resumed = train("positions=20000");
  EXPECT_GT(resumed.metrics.back().steps, first.metrics.back().steps);

  const SharedModel model =
      LinearArchitecture().load(scratch / "run" / resumed.selections[0].last / "chinese-checkers-2.safetensors");
  const auto player = [](const Model& weights) {
    return model_entrant<Position>(weights, PlayerSpec::parse_search("nodes=300"));
  };
  EXPECT_GT(evaluate(player(*model), player(*LinearArchitecture().untrained(0)), Position::start(2), 10, 1).wins, 7);
}

}  // namespace
}  // namespace starhop
