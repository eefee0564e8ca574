#pragma once

#include "train/learner/policy_architecture.h"

namespace starhop {

// Starhop's own networks with a policy, which LibTorch's autograd trains.
class TorchArchitecture final : public PolicyArchitecture {
 public:
  using PolicyArchitecture::PolicyArchitecture;

  // The architecture must outlive the trainer.
  std::unique_ptr<Trainer> trainer(const Model& start) const override;

 private:
  TensorFile untrained_weights(uint64_t seed) const override;
  std::shared_ptr<const BatchEvaluator> evaluator_of(const PolicyNetwork& network) const override;
};

}  // namespace starhop
