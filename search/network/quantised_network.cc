// From floats to integers. The arithmetic on them is in inference.cc.
#include "search/network/quantised_network.h"

#include <cmath>

namespace starhop {
namespace {

constexpr int kOne = QuantisedNetwork::kOne;

double rounded(double value) {
  if (!std::isfinite(value)) throw InputError("it holds a weight that is not a finite number");
  return std::rint(value);
}

// Scales the layer by 2^shift and reports whether no input can then overflow it.
bool try_shift(const Network::Layer& layer, double output_unit, QuantisedNetwork::Dense& dense) {
  const double scale = std::ldexp(output_unit, dense.shift);
  const size_t inputs = layer.weights.size() / layer.bias.size();
  for (size_t output = 0; output < layer.bias.size(); ++output) {
    const double bias = rounded(layer.bias[output] * scale + std::ldexp(0.5, dense.shift));
    double worst = std::abs(bias);
    for (size_t input = 0; input < inputs; ++input) {
      const double weight = rounded(layer.weights[output * inputs + input] * scale / (kOne * kOne));
      worst += std::abs(weight) * kOne * kOne;
      if (std::abs(weight) > INT16_MAX || worst > INT32_MAX) return false;
      dense.weights[output * dense.inputs + input] = static_cast<int16_t>(weight);
    }
    dense.bias[output] = static_cast<int32_t>(bias);
  }
  return true;
}

QuantisedNetwork::Dense quantise_dense(const Network::Layer& layer, double output_unit) {
  constexpr int kFinestShift = 24;
  constexpr int kCoarsestShift = 8;
  const size_t outputs = layer.bias.size();
  const size_t inputs = hwy::RoundUpTo(layer.weights.size() / outputs, NetworkShape::kWidthStep);
  QuantisedNetwork::Dense dense{static_cast<int>(inputs), kFinestShift, QuantisedNetwork::Values(outputs * inputs),
                                std::vector<int32_t>(outputs)};
  while (!try_shift(layer, output_unit, dense))
    if (--dense.shift < kCoarsestShift) throw InputError("a layer's weights are too large for 16-bit arithmetic");
  return dense;
}

}  // namespace

float QuantisedNetwork::largest_safe_weight(int active_inputs) {
  const int share = INT16_MAX / (active_inputs + 1);
  return static_cast<float>(share) / kOne;
}

QuantisedNetwork::QuantisedNetwork(const Network& network) : shape_(network.shape) {
  const float limit = largest_safe_weight(shape_.active);
  const auto quantise = [&](const std::vector<float>& weights) {
    if (!std::ranges::all_of(weights, [&](float weight) { return std::abs(weight) <= limit; }))
      throw InputError("the first layer's weights and biases must be numbers from -{0:.2f} to {0:.2f}", limit);
    Values values(weights.size());
    for (size_t i = 0; i < weights.size(); ++i)
      values[i] = static_cast<int16_t>(weights[i] * kOne + std::copysign(0.5F, weights[i]));
    return values;
  };
  rows_ = quantise(network.layers[0].weights);
  bias_ = quantise(network.layers[0].bias);
  for (int i = 1; i < shape_.layers(); ++i)
    dense_.push_back(quantise_dense(network.layers[i], i == shape_.layers() - 1 ? kScoreUnit : kOne));
}

}  // namespace starhop
