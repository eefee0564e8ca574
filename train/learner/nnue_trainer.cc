#include "train/learner/nnue_trainer.h"

#include <ATen/ATen.h>
#include <ATen/Parallel.h>

#include <numeric>

#include "search/network/quantised_network.h"
#include "search/network/tensor_file.h"
#include "train/config/launcher.h"

namespace starhop {
namespace {

using at::Tensor;

constexpr float kOutputGain = NnueTrainer::kOutputGain;

// Keeps LibTorch to the calling thread for as long as anyone holds the result. A Python program then gets its own
// setting back.
std::shared_ptr<void> hold_to_one_thread() {
  static std::mutex mutex;
  static std::weak_ptr<void> held;
  const std::scoped_lock lock(mutex);
  std::shared_ptr<void> hold = held.lock();
  if (hold) return hold;
  held = hold = {&mutex, [threads = at::get_num_threads()](void* /*token*/) { at::set_num_threads(threads); }};
  at::set_num_threads(1);
  return hold;
}

// A view, not a copy.
template <class T>
Tensor view_of(const std::vector<T>& values, at::IntArrayRef shape) {
  return at::from_blob(const_cast<T*>(values.data()), shape, c10::CppTypeToScalarType<T>::value);
}

at::Device device_for(Device wanted) {
  const bool has_gpu = at::hasCUDA();
  if (wanted == Device::kCuda && !has_gpu)
    throw InputError("device: there is no CUDA device, or this LibTorch cannot use one; see docs/clusters.md");
  if (wanted == Device::kCpu || !has_gpu) return at::kCPU;
  return {at::kCUDA,
          static_cast<at::DeviceIndex>(environment_number("LOCAL_RANK", INT32_MAX).value_or(0) % at::getNumGPUs())};
}

std::span<const float> floats_of(const Tensor& tensor) {
  return {tensor.const_data_ptr<float>(), static_cast<size_t>(tensor.numel())};
}

std::vector<float> copy_of(const Tensor& tensor) {
  const Tensor dense = tensor.cpu().contiguous();
  return {floats_of(dense).begin(), floats_of(dense).end()};
}

// Sums rows of `table`: bag i takes those listed from members[starts[i]] up to members[starts[i + 1]].
Tensor sum_bags(const Tensor& table, const std::vector<int32_t>& members, const std::vector<int32_t>& starts) {
  return std::get<0>(at::_embedding_bag_forward_only(table, view_of(members, std::ssize(members)).to(table.device()),
                                                     view_of(starts, std::ssize(starts)).to(table.device()), false, 0,
                                                     false, {}, true));
}

}  // namespace

struct NnueTrainer::Tensors {
  // Then a weight and a bias for each dense layer.
  enum Parameter : uint8_t { kOwnRows, kSharedRows, kFirstBias, kFirstDense };

  NetworkShape shape;
  TrainConfig::Learning settings;
  float saturation;
  at::Device device;
  std::vector<Tensor> parameters;
  std::vector<Tensor> first_moments;
  std::vector<Tensor> second_moments;
  Tensor output_weights;
  int64_t steps = 0;
  std::vector<int32_t> samples_by_input;
  std::shared_ptr<void> one_thread = hold_to_one_thread();

  // The first layer's weights, with `extra` added to every row.
  Tensor rows(const Tensor& extra) const {
    return (parameters[kOwnRows] + (parameters[kSharedRows] + extra)).view({shape.inputs, shape.widths[0]});
  }

  bool is_full(const Batch& batch) const { return std::ssize(batch.features) == batch.size * shape.active; }

  // If every sample has as many features, the bias can ride along in their rows and save a pass over the batch.
  Tensor first_sums(const Batch& batch) const {
    const Tensor& bias = parameters[kFirstBias];
    if (is_full(batch)) return sum_bags(rows(bias / shape.active), batch.features, batch.feature_offsets);
    return sum_bags(rows(at::zeros_like(bias)), batch.features, batch.feature_offsets).add_(bias);
  }

  // A row's gradient is the sum of the gradients of the samples that use it, which is an embedding bag again, with the
  // batch transposed. That is several times as fast as the backward pass that LibTorch would run.
  Tensor row_gradients(const Batch& batch, const Tensor& sum_gradients) {
    std::vector<int32_t> starts(shape.inputs + 1);
    for (const int32_t feature : batch.features) ++starts[feature + 1];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<int32_t> next = starts;
    samples_by_input.resize(batch.features.size());
    const int32_t* feature = batch.features.data();
    for (int32_t sample = 0; sample < batch.size; ++sample)
      for (const int32_t* end = batch.features.data() + batch.feature_offsets[sample + 1]; feature != end; ++feature)
        samples_by_input[next[*feature]++] = sample;
    return sum_bags(sum_gradients, samples_by_input, starts).view_as(parameters[kOwnRows]);
  }

  // What each dense layer was given, before and after squaring, which its gradients need.
  struct Pass {
    std::vector<Tensor> clamped;
    std::vector<Tensor> units;
    Tensor outputs;
  };

  Pass forward(const Batch& batch) const {
    Pass pass;
    Tensor sums = first_sums(batch);
    for (size_t i = kFirstDense; i < parameters.size(); i += 2) {
      pass.clamped.push_back(sums.clamp_(0, 1));
      pass.units.push_back(sums * sums);
      sums = at::linear(pass.units.back(), parameters[i], parameters[i + 1]);
    }
    pass.outputs = sums.mul_(kOutputGain);
    return pass;
  }

  Tensor errors(const Tensor& outputs, const Batch& batch) const {
    return saturated(outputs) - saturated(view_of(batch.values, {batch.size, shape.outputs()}).to(device));
  }

  Tensor saturated(const Tensor& values) const {
    return saturation > 0 ? (values / saturation).tanh_().mul_(saturation) : values;
  }

  std::vector<Tensor> backward(const Batch& batch, Pass& pass, const Tensor& error) {
    std::vector<Tensor> gradients(parameters.size());
    Tensor flow = error.clamp(-kHuberDelta, kHuberDelta).mul_(output_weights / batch.size);
    if (saturation > 0) flow = at::tanh_backward(flow, (pass.outputs / saturation).tanh_());
    for (size_t layer = pass.units.size(); layer-- > 0;) {
      const size_t i = kFirstDense + 2 * layer;
      gradients[i] = at::mm(flow.t(), pass.units[layer]);
      gradients[i + 1] = flow.sum(0);
      // The slope of clamp(x, 0, 1) squared is 2x inside the range, and 0 at both ends: twice the fractional part.
      flow = at::mm_out(pass.units[layer], flow, 2 * parameters[i]).mul_(pass.clamped[layer].frac_());
    }
    gradients[kOwnRows] = row_gradients(batch, flow);
    gradients[kSharedRows] = gradients[kOwnRows].sum(0);
    gradients[kFirstBias] = is_full(batch) ? gradients[kSharedRows].sum(0) / shape.active : flow.sum(0);
    return gradients;
  }

  template <class Visit>
  void for_each_stored(const std::string& prefix, Visit visit) const {
    for (size_t i = 0; i < parameters.size(); ++i) {
      visit(fmt::format("{}parameter.{}", prefix, i), parameters[i]);
      visit(fmt::format("{}first_moment.{}", prefix, i), first_moments[i]);
      visit(fmt::format("{}second_moment.{}", prefix, i), second_moments[i]);
    }
  }
};

Network untrained_network(const NetworkShape& shape, uint64_t seed) {
  constexpr float kHiddenBias = 0.25F;  // starts each unit where it has a slope
  Rng rng(seed, shape.seats);
  Network network{shape};
  for (int i = 0; i < shape.layers(); ++i) {
    const bool last = i == shape.layers() - 1;
    Network::Layer& layer = network.layers.emplace_back();
    layer.bias.assign(shape.layer_outputs(i), last ? 0 : kHiddenBias);
    layer.weights.resize(layer.bias.size() * shape.layer_inputs(i));
    const double spread =
        i == 0 ? 0.4 / std::sqrt(shape.active) : (last ? kOutputGain : 1) / std::sqrt(shape.layer_inputs(i));
    for (float& weight : layer.weights) weight = static_cast<float>(spread * (2 * rng.unit() - 1));
  }
  return network;
}

NnueTrainer::NnueTrainer(const Network& start, LossSettings loss_settings, const TrainConfig::Learning& settings)
    : tensors_(
          std::make_unique<Tensors>(start.shape, settings, loss_settings.saturation, device_for(settings.device))) {
  const NetworkShape& shape = start.shape;
  const Tensor rows = view_of(start.layers[0].weights,
                              {shape.inputs / loss_settings.plane_size, loss_settings.plane_size, shape.widths[0]});
  const Tensor shared = rows.mean(0);
  tensors_->parameters = {rows - shared, shared, view_of(start.layers[0].bias, shape.widths[0]).clone()};
  for (int i = 1; i < shape.layers(); ++i) {
    const float gain = i == shape.layers() - 1 ? kOutputGain : 1;
    tensors_->parameters.push_back(view_of(start.layers[i].weights, shape.weight_shape(i)) / gain);
    tensors_->parameters.push_back(view_of(start.layers[i].bias, shape.layer_outputs(i)) / gain);
  }
  for (Tensor& parameter : tensors_->parameters) {
    parameter = parameter.to(tensors_->device);
    tensors_->first_moments.push_back(at::zeros_like(parameter));
    tensors_->second_moments.push_back(at::zeros_like(parameter));
  }
  tensors_->output_weights = at::full({shape.outputs()}, settings.others, at::kFloat);
  tensors_->output_weights[0] = 1;
  tensors_->output_weights = tensors_->output_weights.to(tensors_->device);
}

NnueTrainer::~NnueTrainer() = default;

float NnueTrainer::step(const Batch& batch, double rate) {
  constexpr double kBeta1 = 0.9;
  constexpr double kBeta2 = 0.99;
  constexpr double kEpsilon = 1e-8;
  at::internal::lazy_init_num_threads();  // or the maths library starts threads of its own under each of TBB's
  Tensors& tensors = *tensors_;
  Tensors::Pass pass = tensors.forward(batch);
  const Tensor error = tensors.errors(pass.outputs, batch);
  const std::vector<Tensor> gradients = tensors.backward(batch, pass, error);
  const std::vector<Tensor> steps(gradients.size(), at::scalar_tensor(++tensors.steps, error.options()));
  at::_fused_adamw_(tensors.parameters, gradients, tensors.first_moments, tensors.second_moments, {}, steps, rate,
                    kBeta1, kBeta2, tensors.settings.weight_decay, kEpsilon, false, false);
  return error.select(1, 0).square().mean().item<float>();
}

void NnueTrainer::synchronise(const ProcessGroup& group) {
  std::vector<Tensor>& parameters = tensors_->parameters;
  if (group.size() > 1) {
    const Tensor message = at::flatten_dense_tensors(parameters).cpu().div_(group.size());
    group.all_reduce(std::span(message.mutable_data_ptr<float>(), message.numel()));
    const std::vector<Tensor> means = at::unflatten_dense_tensors(message, parameters);
    for (size_t i = 0; i < means.size(); ++i) parameters[i].copy_(means[i]);
  }
  const float limit = QuantisedNetwork::largest_safe_weight(tensors_->shape.active);
  const Tensor rows = parameters[Tensors::kOwnRows] + parameters[Tensors::kSharedRows];
  parameters[Tensors::kOwnRows] -= rows - rows.clamp(-limit, limit);
  parameters[Tensors::kFirstBias].clamp_(-limit, limit);
}

std::vector<std::vector<float>> NnueTrainer::gradients(const Batch& batch) const {
  Tensors::Pass pass = tensors_->forward(batch);
  std::vector<std::vector<float>> found;
  for (const Tensor& gradient : tensors_->backward(batch, pass, tensors_->errors(pass.outputs, batch)))
    found.push_back(copy_of(gradient));
  return found;
}

float NnueTrainer::loss(const Batch& batch) const {
  return tensors_->errors(tensors_->forward(batch).outputs, batch).select(1, 0).square().mean().item<float>();
}

std::vector<float> NnueTrainer::predict(const Batch& batch) const { return copy_of(tensors_->forward(batch).outputs); }

Network NnueTrainer::network() const {
  const Tensors& tensors = *tensors_;
  const float limit = QuantisedNetwork::largest_safe_weight(tensors.shape.active);
  Network network{tensors.shape};
  network.layers.push_back({copy_of(tensors.rows(at::zeros({1}, tensors.device)).clamp_(-limit, limit)),
                            copy_of(tensors.parameters[Tensors::kFirstBias].clamp(-limit, limit))});
  for (size_t i = Tensors::kFirstDense; i < tensors.parameters.size(); i += 2) {
    const float gain = i + 2 == tensors.parameters.size() ? kOutputGain : 1;
    network.layers.push_back({copy_of(tensors.parameters[i] * gain), copy_of(tensors.parameters[i + 1] * gain)});
  }
  return network;
}

int64_t NnueTrainer::steps() const { return tensors_->steps; }

void NnueTrainer::add_to(TensorFile& file, const std::string& prefix) const {
  tensors_->for_each_stored(prefix, [&](const std::string& name, const Tensor& tensor) {
    file.add_copy(name, copy_of(tensor), tensor.sizes().vec());
  });
}

void NnueTrainer::read_from(const TensorFile& file, const std::string& prefix, int64_t steps) {
  tensors_->for_each_stored(prefix, [&](const std::string& name, const Tensor& tensor) {
    tensor.copy_(view_of(file.get<float>(name, tensor.sizes().vec()), tensor.sizes()));
  });
  tensors_->steps = steps;
}

}  // namespace starhop
