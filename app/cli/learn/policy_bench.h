#pragma once

#include "search/network/batch_evaluator.h"
#include "train/config/train_config.h"

namespace starhop {

// Self-play as configs/alphazero.yaml sets it, in evaluations a second on the calling thread.
class PolicyBench {
 public:
  struct Rates {
    double selfplay = 0;
    double bare = 0;  // of the network's forward pass alone, over batches of the same sizes
  };

  PolicyBench(const JobConfig& job, int seats, double seconds);

  Rates mlp_rates() const;
  // With a model that costs nothing, each evaluation is one simulation.
  double free_model_rate() const;

 private:
  // Plays a group of games, and adds the size of each batch to `sizes`.
  void play(const BatchEvaluator& model, int64_t group, std::vector<size_t>& sizes, EvaluationBatch& largest) const;

  TrainConfig config_;
  int seats_;
  double seconds_;
};

}  // namespace starhop
