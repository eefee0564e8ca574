#include "app/cli/learn/policy_bench.h"

#include <numeric>

#include "train/learner/architectures.h"
#include "train/learner/game_adapter.h"
#include "train/learner/torch/torch_evaluator.h"
#include "train/selfplay/interleave.h"

namespace starhop {
namespace {

// A uniform policy, and level values.
struct FreeModel final : BatchEvaluator {
  void evaluate(EvaluationBatch& batch) const override {
    batch.logits.assign(batch.actions.size(), 0);
    batch.values.assign(batch.size() * batch.seats, 0);
  }
};

// Notes the batches that another model is given. It is for one thread.
class WatchedModel final : public BatchEvaluator {
 public:
  WatchedModel(const BatchEvaluator& model, std::vector<size_t>& sizes, EvaluationBatch& largest)
      : model_(model), sizes_(sizes), largest_(largest) {}

  void evaluate(EvaluationBatch& batch) const override {
    model_.evaluate(batch);
    sizes_.push_back(batch.size());
    if (batch.size() > largest_.size()) largest_ = batch;
  }

 private:
  const BatchEvaluator& model_;
  std::vector<size_t>& sizes_;
  EvaluationBatch& largest_;
};

double total_of(const std::vector<size_t>& sizes) { return std::reduce(sizes.begin(), sizes.end(), 0.0); }

}  // namespace

PolicyBench::PolicyBench(const JobConfig& job, int seats, double seconds)
    : config_{.job = job, .network = {NetworkKind::kMlp}}, seats_(seats), seconds_(seconds) {
  constexpr int kRounds = 30;  // about as long as a trained network's games, which an untrained one's are not
  config_.fit_to_game(config_.options());
  config_.learner.device = Device::kCpu;
  config_.selfplay.round_limit = kRounds;
}

void PolicyBench::play(const BatchEvaluator& model, int64_t group, std::vector<size_t>& sizes,
                       EvaluationBatch& largest) const {
  const auto adapter = GameAdapter::of(config_, seats_, {SampleSpec::Kind::kPositions});
  const auto watched = std::make_shared<const WatchedModel>(model, sizes, largest);
  const auto play_game = adapter->selfplay(std::make_shared<const PolicyModel>(PolicyNetwork(), watched), {});
  const int games = adapter->games_at_once();
  interleave(games, games, [&](size_t game) { play_game(group * games + static_cast<int64_t>(game), {}); });
}

PolicyBench::Rates PolicyBench::mlp_rates() const {
  const SharedModel model = architecture_of(config_, seats_)->untrained(config_.job.seed);
  const auto inference = std::get<std::shared_ptr<const BatchEvaluator>>(model->inference());
  const auto& network = dynamic_cast<const TorchEvaluator&>(*inference);

  // In turn, so that a change in the machine's speed falls on both.
  double evaluations = 0;
  double selfplay_seconds = 0;
  double bare_seconds = 0;
  for (int64_t group = 0; selfplay_seconds < seconds_; ++group) {
    std::vector<size_t> sizes;
    EvaluationBatch largest;
    Stopwatch stopwatch;
    play(network, group, sizes, largest);
    selfplay_seconds += stopwatch.seconds();

    stopwatch.restart();
    for (const size_t size : sizes)
      network.forward({largest.features, std::span(largest.feature_offsets).first(size + 1)});
    bare_seconds += stopwatch.seconds();
    evaluations += total_of(sizes);
  }
  return {evaluations / selfplay_seconds, evaluations / bare_seconds};
}

double PolicyBench::free_model_rate() const {
  std::vector<size_t> sizes;
  EvaluationBatch largest;
  const Stopwatch stopwatch;
  for (int64_t group = 0; group == 0 || stopwatch.seconds() < seconds_; ++group)
    play(FreeModel(), group, sizes, largest);
  return total_of(sizes) / stopwatch.seconds();
}

}  // namespace starhop
