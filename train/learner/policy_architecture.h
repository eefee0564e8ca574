#pragma once

#include "search/network/policy_network.h"
#include "train/config/train_config.h"
#include "train/learner/trainer.h"

namespace starhop {

// A network with a policy, whose weights are named tensors. A subclass gives the module that they belong to.
class PolicyArchitecture : public Architecture {
 public:
  // In the loss, errors of a value beyond this count as they are and not squared.
  static constexpr float kHuberDelta = 1;

  PolicyArchitecture(const TrainConfig& config, int seats);

  SampleSpec samples() const final { return {SampleSpec::Kind::kPositions}; }
  SharedModel untrained(uint64_t seed) const final;
  SharedModel load(const Path& path) const final;
  SharedModel read_from(const TensorFile& file, const std::string& prefix) const final;

  // Throws InputError if the weights do not fit.
  SharedModel model_of(TensorFile weights) const;

  const BoardLayout& layout() const { return layout_; }
  const TrainConfig::Learning& settings() const { return settings_; }
  float saturation() const { return saturation_; }

 protected:
  virtual TensorFile untrained_weights(uint64_t seed) const = 0;
  virtual std::shared_ptr<const BatchEvaluator> evaluator_of(const PolicyNetwork& network) const = 0;

  PolicyNetwork description_;  // with no weights

 private:
  BoardLayout layout_;
  TrainConfig::Learning settings_;
  float saturation_ = 0;
};

}  // namespace starhop
