#include "train/learner/torch/policy_module.h"

#include <ATen/ops/conv2d.h>
#include <ATen/ops/embedding_bag.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/linear.h>
#include <fmt/format.h>

namespace starhop {
namespace {

// Values are learnt at this fraction of their size, so that one learning rate suits every layer.
constexpr float kValueGain = 4;

// The first layer sums a row for each piece.
class Mlp final : public PolicyModule {
 public:
  Mlp(const std::vector<int>& widths, const BoardLayout& layout, at::Device device, const Source& source)
      : PolicyModule(layout, device, source) {
    input_.weight = add_parameter("input_weight", {int64_t{layout.planes} * layout.plane_size, widths[0]},
                                  1 / std::sqrt(layout.pieces));
    input_.bias = add_parameter("input_bias", widths[0], 0);
    for (size_t i = 1; i < widths.size(); ++i)
      hidden_.push_back(add_layer(fmt::format("hidden_{}", i), {widths[i], widths[i - 1]}));
    policy_ = add_layer("policy", {int64_t{2} * layout.places(), widths.back()}, 0);
    value_ = add_layer("value", {layout.seats, widths.back()}, 0);
  }

  Outputs forward(SparseObservations observations) const override {
    const int32_t first = observations.offsets.front();
    const Tensor features = view_of(observations.features.first(observations.offsets.back()).subspan(first));
    const Tensor offsets = first == 0 ? view_of(observations.offsets) : view_of(observations.offsets) - first;
    Tensor units = std::get<0>(
        at::embedding_bag(input_.weight, features.to(device_), offsets.to(device_), false, 0, false, {}, true));
    units = units.add_(input_.bias).relu_();
    for (const Layer& layer : hidden_) units = at::linear(units, layer.weight, layer.bias).relu_();
    return {at::linear(units, policy_.weight, policy_.bias),
            at::linear(units, value_.weight, value_.bias).mul_(kValueGain)};
  }

 private:
  Layer input_;
  std::vector<Layer> hidden_;
  Layer policy_;
  Layer value_;
};

// Blocks of two 3 x 3 convolutions on the board's grid. Each block starts as the identity, so it trains with no
// normalisation, and a position's outputs never depend on the rest of its batch.
class Resnet final : public PolicyModule {
 public:
  Resnet(const std::vector<int>& blocks, const BoardLayout& layout, at::Device device, const Source& source)
      : PolicyModule(layout, device, source) {
    constexpr int64_t kValueChannels = 4;
    constexpr int64_t kValueWidth = 128;
    const int64_t channels = blocks[0];
    // A bias for each square tells the convolutions where they are.
    input_.weight = add_parameter("input_weight", {channels, layout.planes, 3, 3}, 0.5);
    input_.bias = add_parameter("input_bias", {channels, layout.grid.row, layout.grid.column}, 0.25);
    for (size_t i = 0; i < blocks.size(); ++i) {
      blocks_.push_back({add_layer(fmt::format("block_{}_first", i), {channels, channels, 3, 3}),
                         add_layer(fmt::format("block_{}_second", i), {channels, channels, 3, 3}, 0)});
    }
    policy_ = add_layer("policy", {2, channels}, 0);
    value_planes_ = add_layer("value_planes", {kValueChannels, channels});
    value_hidden_ = add_layer("value_hidden", {kValueWidth, kValueChannels * layout.places()});
    value_ = add_layer("value", {layout.seats, kValueWidth}, 0);

    std::vector<int64_t> squares(layout.places());
    for (int place = 0; place < layout.places(); ++place) squares[place] = layout.grid_index(place);
    squares_ = view_of(squares).clone().to(device);
  }

  Outputs forward(SparseObservations observations) const override {
    const auto convolve = [](const Tensor& planes, const Tensor& weight, const std::optional<Tensor>& bias) {
      return at::conv2d(planes, weight, bias, 1, 1);
    };
    const auto dense = [](const Tensor& units, const Layer& layer) {
      return at::linear(units, layer.weight, layer.bias);
    };

    Tensor planes =
        at::empty({static_cast<int64_t>(observations.size()), layout_.planes, layout_.grid.row, layout_.grid.column});
    layout_.write_dense(observations, true, planes.mutable_data_ptr<float>());
    planes = planes.to(device_).contiguous(at::MemoryFormat::ChannelsLast);
    planes = convolve(planes, input_.weight, {}).add_(input_.bias).relu_();
    for (const auto& [first, second] : blocks_) {
      const Tensor inner = convolve(planes, first.weight, first.bias).relu_();
      planes = convolve(inner, second.weight, second.bias).add_(planes).relu_();
    }

    const Tensor places =
        planes.permute({0, 2, 3, 1}).flatten(1, 2).index_select(1, squares_);  // [size, places, channels]
    const Tensor summary = dense(dense(places, value_planes_).relu().flatten(1), value_hidden_).relu_();
    return {dense(places, policy_).transpose(1, 2).flatten(1), dense(summary, value_).mul_(kValueGain)};
  }

 private:
  Layer input_;
  std::vector<std::array<Layer, 2>> blocks_;
  Layer policy_;
  Layer value_planes_;
  Layer value_hidden_;
  Layer value_;
  Tensor squares_;  // by place
};

}  // namespace

PolicyModule::PolicyModule(const BoardLayout& layout, at::Device device, Source source)
    : layout_(layout), device_(device), source_(std::move(source)) {
  for (const auto [from, to] : layout.action_places)
    policy_columns_.insert(policy_columns_.end(), {from, layout.places() + to});
}

Tensor PolicyModule::add_parameter(const std::string& name, at::IntArrayRef shape, double spread) {
  return register_parameter(name, source_(name, shape, spread).to(device_));
}

PolicyModule::Layer PolicyModule::add_layer(const std::string& name, at::IntArrayRef shape, double gain) {
  // He's initialisation.
  const auto inputs = static_cast<double>(c10::multiply_integers(shape.slice(1)));
  return {add_parameter(name + "_weight", shape, gain * std::sqrt(6 / inputs)),
          add_parameter(name + "_bias", shape[0], 0)};
}

std::unique_ptr<PolicyModule> PolicyModule::make(const PolicyNetwork& description, const BoardLayout& layout,
                                                 at::Device device, const Source& source) {
  if (description.kind == NetworkKind::kMlp) return std::make_unique<Mlp>(description.layers, layout, device, source);
  return std::make_unique<Resnet>(description.layers, layout, device, source);
}

std::unique_ptr<PolicyModule> PolicyModule::load(const PolicyNetwork& network, const BoardLayout& layout,
                                                 at::Device device) {
  return make(network, layout, device, [&](const std::string& name, at::IntArrayRef shape, double /*spread*/) {
    return stored(network.weights, name, shape);
  });
}

TensorFile PolicyModule::untrained_weights(const PolicyNetwork& description, const BoardLayout& layout, uint64_t seed) {
  Rng rng(seed, layout.seats);
  uint64_t bytes = 0;
  const auto draw = [&](const std::string& /*name*/, at::IntArrayRef shape, double spread) {
    bytes += sizeof(float) * c10::multiply_integers(shape);
    if (bytes > kLargestNetworkFile)
      throw InputError("network.layers: a network may take at most {} MiB", kLargestNetworkFile / kMebibyte);
    Tensor tensor = at::empty(shape);
    for (float& weight : std::span(tensor.mutable_data_ptr<float>(), tensor.numel()))
      weight = static_cast<float>(spread * (2 * rng.unit() - 1));
    return tensor;
  };
  return make(description, layout, at::kCPU, draw)->weights();
}

TensorFile PolicyModule::weights() const {
  TensorFile file;
  for (const auto& parameter : named_parameters()) store(file, parameter.key(), parameter.value());
  return file;
}

}  // namespace starhop
