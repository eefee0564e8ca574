// The trainer's hand-written gradients, against LibTorch's autograd on the plain definition of the network and its
// loss.
#include <ATen/TensorOperators.h>
#include <ATen/ops/from_blob.h>
#include <ATen/ops/huber_loss.h>
#include <ATen/ops/linear.h>
#include <ATen/ops/zeros.h>
#include <gtest/gtest.h>

#include "train/learner/nnue_trainer.h"

namespace starhop {
namespace {

using at::Tensor;

constexpr int kPlanes = 3;
constexpr int kPlaneSize = 7;
constexpr int kMostActive = 6;
constexpr float kOthers = 0.3F;

Tensor tensor_of(std::vector<float> values, at::IntArrayRef shape) {
  return at::from_blob(values.data(), shape).clone();
}

// Some targets are far enough off for the loss to be linear there.
Batch random_batch(const NetworkShape& shape, bool is_full) {
  Rng rng(1);
  Batch batch{.size = 200, .feature_offsets = {0}};
  for (int64_t sample = 0; sample < batch.size; ++sample) {
    for (int left = is_full ? shape.views * kMostActive : rng.below(kMostActive); left > 0; --left)
      batch.features.push_back(rng.below(shape.inputs));
    batch.feature_offsets.push_back(std::ssize(batch.features));
    for (int output = 0; output < shape.outputs(); ++output)
      batch.values.push_back(static_cast<float>(24 * rng.unit() - 12));
  }
  return batch;
}

std::vector<Tensor> autograd_gradients(const Network& network, const Batch& batch, float saturation) {
  const NetworkShape& shape = network.shape;
  const int width = shape.widths[0];
  std::vector<Tensor> parameters = {tensor_of(network.layers[0].weights, {kPlanes, kPlaneSize, width}),
                                    at::zeros({kPlaneSize, width}), tensor_of(network.layers[0].bias, {width})};
  for (int i = 1; i < shape.layers(); ++i) {
    const float gain = i == shape.layers() - 1 ? NnueTrainer::kOutputGain : 1;
    parameters.push_back(tensor_of(network.layers[i].weights, shape.weight_shape(i)) / gain);
    parameters.push_back(tensor_of(network.layers[i].bias, {shape.layer_outputs(i)}) / gain);
  }
  for (const Tensor& parameter : parameters) parameter.set_requires_grad(true);

  std::vector<float> counts(batch.size * shape.views * shape.inputs);
  for (int64_t sample = 0; sample < batch.size; ++sample)
    for (int first = batch.feature_offsets[sample], i = first; i < batch.feature_offsets[sample + 1]; ++i)
      ++counts[(sample * shape.views + (i - first) / kMostActive) * shape.inputs + batch.features[i]];
  const Tensor rows = (parameters[0] + parameters[1]).view({shape.inputs, width});
  Tensor sums = (tensor_of(counts, {batch.size, shape.views, shape.inputs}).matmul(rows) + parameters[2]).flatten(1);
  for (size_t i = 3; i < parameters.size(); i += 2)
    sums = at::linear(sums.clamp(0, 1).square(), parameters[i], parameters[i + 1]);

  const auto saturated = [&](const Tensor& values) {
    return saturation > 0 ? saturation * (values / saturation).tanh() : values;
  };
  const Tensor losses = at::huber_loss(saturated(NnueTrainer::kOutputGain * sums),
                                       saturated(tensor_of(batch.values, {batch.size, shape.outputs()})),
                                       at::Reduction::None, NnueTrainer::kHuberDelta);
  std::vector<float> weights(shape.outputs(), kOthers);
  weights[0] = 1;
  // The trainer leaves the gain out of its gradients, since Adam does not see a common factor.
  ((losses * tensor_of(weights, {shape.outputs()})).sum(1).mean() / NnueTrainer::kOutputGain).backward();

  for (Tensor& parameter : parameters) parameter = parameter.grad();
  return parameters;
}

void expect_true_gradients(const NetworkShape& shape, float saturation, bool is_full) {
  SCOPED_TRACE(fmt::format("{}, saturation {}, full {}", shape.describe(), saturation, is_full));
  Network network = untrained_network(shape, 1);
  // So that units are clamped at both ends.
  for (int i = 0; i + 1 < shape.layers(); ++i)
    for (float& weight : network.layers[i].weights) weight *= 3;
  const Batch batch = random_batch(shape, is_full);
  const auto found =
      NnueTrainer(network, {kPlaneSize, saturation}, {.device = Device::kCpu, .others = kOthers}).gradients(batch);
  const std::vector<Tensor> wanted = autograd_gradients(network, batch, saturation);
  ASSERT_EQ(found.size(), wanted.size());
  for (size_t i = 0; i < wanted.size(); ++i) {
    const auto largest = wanted[i].abs().max().item<float>();
    ASSERT_GT(largest, 0);
    EXPECT_LT((tensor_of(found[i], wanted[i].sizes()) - wanted[i]).abs().max().item<float>(), 1e-4 * largest) << i;
  }
}

TEST(NnueTrainer, HasTheGradientsThatAutogradFinds) {
  for (const int seats : {2, 4})
    for (const auto& widths : {std::vector{32}, std::vector{64, 16, 8}})
      for (const float saturation : {0.0F, 5.0F})
        for (const bool is_full : {true, false})
          expect_true_gradients(
              {.seats = seats, .inputs = kPlanes * kPlaneSize, .active = kMostActive, .widths = widths}, saturation,
              is_full);
  for (const auto& widths : {std::vector{128}, std::vector{32, 8}})
    expect_true_gradients(
        {.seats = 2, .inputs = kPlanes * kPlaneSize, .active = kMostActive, .widths = widths, .views = 2}, 5, true);
}

}  // namespace
}  // namespace starhop
