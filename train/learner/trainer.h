#pragma once

#include "search/network/model.h"
#include "train/dataset/sample_spec.h"
#include "train/learner/process_group.h"
#include "train/learner/replay.h"

namespace starhop {

struct Losses {
  float value = 0;   // the mean squared error of the viewer's own value
  float policy = 0;  // the cross-entropy, if there is a policy
};

// A model's weights and optimiser while it learns. One thread at a time may use it.
class Trainer {
 public:
  virtual ~Trainer() = default;

  virtual Losses step(const Batch& batch, double rate) = 0;
  // Of the value, as in Losses.
  virtual float loss(const Batch& batch) const = 0;
  virtual int64_t steps() const = 0;

  // Called after each run of steps. It must leave every rank with the same weights.
  virtual void synchronise(const ProcessGroup& group) = 0;
  // A copy of the weights. Throws InputError if they cannot be played.
  virtual SharedModel model() const = 0;

  // The weights and the optimiser's state.
  virtual void add_to(TensorFile& file, const std::string& prefix) const = 0;
  virtual void read_from(const TensorFile& file, const std::string& prefix, int64_t steps) = 0;
};

// One kind of model, for one game and number of seats. It is all that the training loop knows of what it trains.
class Architecture {
 public:
  virtual ~Architecture() = default;

  virtual SampleSpec samples() const = 0;
  virtual SharedModel untrained(uint64_t seed) const = 0;
  // These throw InputError unless they find a model of this architecture.
  virtual SharedModel load(const Path& path) const = 0;
  virtual SharedModel read_from(const TensorFile& file, const std::string& prefix) const = 0;

  // From one of its own models.
  virtual std::unique_ptr<Trainer> trainer(const Model& start) const = 0;
};

}  // namespace starhop
