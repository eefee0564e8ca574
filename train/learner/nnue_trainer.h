#pragma once

#include <memory>

#include "train/config/train_config.h"
#include "train/learner/process_group.h"
#include "train/learner/replay.h"

namespace starhop {

// Weights drawn at random, ready to learn.
Network untrained_network(const NetworkShape& shape, uint64_t seed);

// What a learner is told of the game's inputs and values.
struct LossSettings {
  int plane_size;        // inputs that are a multiple of this apart learn part of their weights together
  float saturation = 0;  // if not 0, errors are those of tanh(value / saturation), so a decided game matters little
};

// Trains a network with LibTorch and AdamW. It works on the calling thread alone, so TBB owns all the cores, and one
// learner must not be used by two threads at once.
class NnueTrainer {
 public:
  // Throws InputError if the device is not there.
  NnueTrainer(const Network& start, LossSettings loss_settings, const TrainConfig::Learning& settings);
  NnueTrainer(NnueTrainer&&) noexcept;
  ~NnueTrainer();

  // These return the mean squared error of the viewer's own value.
  float step(const Batch& batch, double rate);
  float loss(const Batch& batch) const;

  // Brings the first layer back within what 16 bits can play, so that the network that learns is the one that plays.
  void clip();

  // Gives every rank the mean of their weights.
  void average_over(const ProcessGroup& group);

  // [size, outputs], in the game's units.
  std::vector<float> predict(const Batch& batch) const;
  Network network() const;
  int64_t steps() const;

  // The weights and the optimiser's state.
  void add_to(TensorFile& file, const std::string& prefix) const;
  void read_from(const TensorFile& file, const std::string& prefix, int64_t steps);

 private:
  struct Model;
  std::unique_ptr<Model> model_;
};

}  // namespace starhop
