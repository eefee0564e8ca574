#pragma once

#include "train/config/train_config.h"
#include "train/learner/trainer.h"

namespace starhop {

// Weights drawn at random, ready to learn.
Network untrained_network(const NetworkShape& shape, uint64_t seed);

// What the trainer is told of the game's features and values.
struct LossSettings {
  int plane_size;        // features that are a multiple of this apart learn part of their weights together
  float saturation = 0;  // if not 0, errors are those of tanh(value / saturation), so a decided game matters little
  int buckets = 1;
};

// Trains the int16 network with AdamW on a Huber loss. It uses LibTorch's kernels but not its autograd, since gradients
// written by hand are several times as fast. The first layer is cut into slices, which idle TBB threads share.
class NnueTrainer final : public Trainer {
 public:
  // Errors beyond this count as they are and not squared, so a game that jams does not swamp a batch.
  static constexpr float kHuberDelta = 4;
  // The last layer is learnt at this fraction of its size, so that one learning rate suits every layer.
  static constexpr float kOutputGain = 8;

  // Throws InputError if the device is not there.
  NnueTrainer(const Network& start, LossSettings loss_settings, const TrainConfig::Learning& settings);
  ~NnueTrainer() override;

  Losses step(const Batch& batch, double rate) override;
  float loss(const Batch& batch) const override;
  int64_t steps() const override;
  // Also brings the first layer back within what 16 bits can play, so that the network that learns is the one that
  // plays.
  void synchronise(const ProcessGroup& group) override;
  SharedModel model() const override { return std::make_shared<const NnueModel>(network()); }
  void add_to(TensorFile& file, const std::string& prefix) const override;
  void read_from(const TensorFile& file, const std::string& prefix, int64_t steps) override;

  Network network() const;
  // [size, outputs], in the game's units.
  std::vector<float> predict(const Batch& batch) const;
  // Those that step() would follow: of the first layer's own rows, shared rows and bias, then of each dense layer's
  // weights and bias.
  std::vector<std::vector<float>> gradients(const Batch& batch) const;

 private:
  struct Tensors;
  std::unique_ptr<Tensors> tensors_;
};

}  // namespace starhop
