#pragma once

#include "search/network/policy_network.h"

namespace starhop {

// Plays one of Starhop's own networks with a policy, on LibTorch.
class TorchEvaluator : public BatchEvaluator {
 public:
  // These throw InputError if the weights do not fit, or the device is not there.
  static std::shared_ptr<const TorchEvaluator> of(const PolicyNetwork& network, const BoardLayout& layout,
                                                  Device device);
  static std::shared_ptr<const BatchEvaluator> open(const Path& file, const BoardLayout& layout, Device device);

  // The module's forward pass and no more, as a benchmark's baseline.
  virtual void forward(SparseObservations observations) const = 0;
};

}  // namespace starhop
