#pragma once

#include <torch/nn/module.h>

#include "core/support/random.h"
#include "search/network/policy_network.h"
#include "train/learner/torch/tensors.h"

namespace starhop {

// Starhop's own networks with a policy. Each scores every place as an origin and as a destination, and a move's logit
// is the sum of its two scores, so the policy costs far less than an output for each action would.
class PolicyModule : public torch::nn::Module {
 public:
  struct Outputs {
    Tensor policy;  // [size, 2 * places]
    Tensor values;  // [size, seats]
  };

  // With the network's weights. Throws InputError if they do not fit.
  static std::unique_ptr<PolicyModule> load(const PolicyNetwork& network, const BoardLayout& layout, at::Device device);
  static TensorFile untrained_weights(const PolicyNetwork& description, const BoardLayout& layout, uint64_t seed);

  // Any number of threads may call it at once.
  virtual Outputs forward(SparseObservations observations) const = 0;

  TensorFile weights() const;
  // [actions, 2]: the two entries of the policy that make each action's logit.
  const std::vector<int32_t>& policy_columns() const { return policy_columns_; }

 protected:
  // Gives a parameter of this name and shape. Untrained, its entries are uniform up to `spread` either way.
  using Source = std::function<Tensor(const std::string& name, at::IntArrayRef shape, double spread)>;

  struct Layer {
    Tensor weight;
    Tensor bias;
  };

  PolicyModule(const BoardLayout& layout, at::Device device, Source source);

  Tensor add_parameter(const std::string& name, at::IntArrayRef shape, double spread);
  // The shape is [outputs, inputs, ...]. With a gain of 1 its outputs start as large as the sums before a ReLU.
  Layer add_layer(const std::string& name, at::IntArrayRef shape, double gain = 1);

  const BoardLayout layout_;
  const at::Device device_;

 private:
  static std::unique_ptr<PolicyModule> make(const PolicyNetwork& description, const BoardLayout& layout,
                                            at::Device device, const Source& source);

  Source source_;  // only while it is constructed
  std::vector<int32_t> policy_columns_;
};

}  // namespace starhop
