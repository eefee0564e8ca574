#pragma once

#include "train/learner/nnue_trainer.h"

namespace starhop {

// The network that is played in 16-bit integers.
class NnueArchitecture final : public Architecture {
 public:
  NnueArchitecture(NetworkShape shape, LossSettings loss_settings, const TrainConfig::Learning& settings)
      : shape_(std::move(shape)), loss_settings_(loss_settings), settings_(settings) {}

  // As the config describes it.
  static std::unique_ptr<Architecture> of(const TrainConfig& config, int seats);

  SampleSpec samples() const override { return {SampleSpec::Kind::kAfterstates, shape_.features}; }
  SharedModel untrained(uint64_t seed) const override;
  SharedModel load(const Path& path) const override;
  SharedModel read_from(const TensorFile& file, const std::string& prefix) const override;
  std::unique_ptr<Trainer> trainer(const Model& start) const override;

 private:
  NetworkShape shape_;
  LossSettings loss_settings_;
  TrainConfig::Learning settings_;
};

}  // namespace starhop
