#include "train/learner/nnue_trainer.h"

#include <ATen/ATen.h>

#include <numeric>

#include "search/network/quantised_network.h"
#include "train/learner/torch/adamw.h"
#include "train/learner/torch/device.h"
#include "train/selfplay/pipeline.h"

namespace starhop {
namespace {

constexpr float kOutputGain = NnueTrainer::kOutputGain;

// Lists of rows of a table. Bag i has members[starts[i]] up to members[starts[i + 1]].
struct Bags {
  Tensor members;
  Tensor starts;

  Tensor sums_of(const Tensor& table) const {
    return std::get<0>(at::_embedding_bag_forward_only(table, members, starts, false, 0, false, {}, true));
  }
};

// What a dense layer was given, before and after squaring, which its gradients need.
struct Activations {
  Tensor clamped;
  Tensor units;

  Activations() = default;
  explicit Activations(const Tensor& sums) : clamped(sums.clamp_(0, 1)), units(sums * sums) {}

  // From the gradient of the layer's sums to that of the sums before it. It uses the activations up.
  Tensor backward(const Tensor& flow, const Tensor& weights) {
    // The slope of clamp(x, 0, 1) squared is 2x inside the range, and 0 at both ends: twice the fractional part.
    return at::mm_out(units, flow, 2 * weights).mul_(clamped.frac_());
  }
};

// Some units of the first layer, with their weights in and out. That is nearly all the work, and slices do it apart.
class Slice {
 public:
  // In each of these the units are the last dimension.
  enum Parameter : uint8_t { kOwnRows, kSharedRows, kBias, kOutgoing, kParameters };

  AdamW optimiser;

  const Tensor& operator[](Parameter parameter) const { return optimiser.parameters[parameter]; }

  // The first layer's weights, with `extra` added to every row.
  Tensor rows(const Tensor& extra) const { return ((*this)[kOwnRows] + ((*this)[kSharedRows] + extra)).flatten(0, 1); }

  // Its part of the second layer's sums. If every sample has `active` features, the bias rides along in their rows and
  // saves a pass over the batch. Otherwise that is 0.
  Tensor forward(const Bags& features, int active) {
    const Tensor& bias = (*this)[kBias];
    const Tensor sums =
        active > 0 ? features.sums_of(rows(bias / active)) : features.sums_of(rows(at::zeros_like(bias))).add_(bias);
    activations_ = Activations(sums.view({-1, outgoing().size(1)}));  // a sample's views side by side
    return at::mm(activations_.units, outgoing().t());
  }

  // A row's gradient is the sum of the gradients of the samples that use it, which is an embedding bag again, with the
  // batch transposed. That is several times as fast as the backward pass that LibTorch would run.
  std::vector<Tensor> backward(const Tensor& second_flow, const Bags& samples_by_input, int active) {
    std::vector<Tensor> gradients(kParameters);
    gradients[kOutgoing] = at::mm(second_flow.t(), activations_.units).view_as((*this)[kOutgoing]);
    const Tensor flow =
        std::exchange(activations_, {}).backward(second_flow, outgoing()).view({-1, (*this)[kBias].size(0)});
    gradients[kOwnRows] = samples_by_input.sums_of(flow).view_as((*this)[kOwnRows]);
    gradients[kSharedRows] = gradients[kOwnRows].sum(0);
    gradients[kBias] = active > 0 ? gradients[kSharedRows].sum(0) / active : flow.sum(0);
    return gradients;
  }

  void clip(float limit) const {
    const Tensor weights = (*this)[kOwnRows] + (*this)[kSharedRows];
    (*this)[kOwnRows].sub_(weights - weights.clamp(-limit, limit));
    (*this)[kBias].clamp_(-limit, limit);
  }

 private:
  Tensor outgoing() const { return (*this)[kOutgoing].flatten(1); }

  Activations activations_;
};

// Which bags of a batch have each input.
class TransposedBatch {
 public:
  Bags of(SparseObservations bags, int inputs, at::Device device) {
    starts_.assign(inputs + 1, 0);
    for (const int32_t feature : bags.features) ++starts_[feature + 1];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());

    std::vector<int32_t> next = starts_;
    samples_.resize(bags.features.size());
    const int32_t* feature = bags.features.data();
    for (int32_t sample = 0; sample + 1 < std::ssize(bags.offsets); ++sample)
      for (const int32_t* end = bags.features.data() + bags.offsets[sample + 1]; feature != end; ++feature)
        samples_[next[*feature]++] = sample;
    return {view_of(samples_).to(device), view_of(starts_).to(device)};
  }

 private:
  std::vector<int32_t> samples_;
  std::vector<int32_t> starts_;
};

}  // namespace

struct NnueTrainer::Tensors {
  NetworkShape shape;
  TrainConfig::Learning settings;
  float saturation;
  at::Device device;

  std::vector<Slice> slices;
  AdamW head;  // the second layer's bias, and then each later layer's weights and bias
  Tensor output_weights;
  int64_t steps = 0;
  TransposedBatch transposed;
  std::vector<int32_t> view_offsets;
  SingleThreadedTorch single_threaded;

  struct Pass {
    int active = 0;  // if every sample has as many features
    Bags samples_by_input;
    std::vector<Activations> head_inputs;
    Tensor outputs;
  };

  void for_each_slice(const std::function<void(size_t)>& work, size_t other_tasks = 0) const {
    share_out(slices.size() + other_tasks, [&](size_t task) {
      SingleThreadedTorch::enter();
      work(task);
    });
  }

  // A list of features for each view of each sample.
  SparseObservations bags_of(const Batch& batch) {
    if (shape.views == 1) return batch.observations();
    view_offsets.resize(shape.views * batch.size + 1);
    for (int32_t i = 0; int32_t& offset : view_offsets) offset = shape.active * i++;
    return {batch.features, view_offsets};
  }

  Pass forward(const Batch& batch, bool will_learn) {
    SingleThreadedTorch::enter();
    Pass pass{.active = std::ssize(batch.features) == batch.size * shape.views * shape.active ? shape.active : 0};
    const SparseObservations bags = bags_of(batch);
    const Bags features{view_of(bags.features).to(device), view_of(bags.offsets).to(device)};
    std::vector<Tensor> parts(slices.size());
    for_each_slice(
        [&](size_t task) {
          if (task < slices.size()) {
            parts[task] = slices[task].forward(features, pass.active);
          } else {
            pass.samples_by_input = transposed.of(bags, shape.inputs, device);
          }
        },
        will_learn);

    Tensor sums = parts[0].add_(head.parameters[0]);
    for (const Tensor& part : std::span(parts).subspan(1)) sums.add_(part);
    for (size_t i = 1; i < head.parameters.size(); i += 2)
      sums = at::linear(pass.head_inputs.emplace_back(sums).units, head.parameters[i], head.parameters[i + 1]);
    pass.outputs = sums.mul_(kOutputGain);
    return pass;
  }

  Tensor errors(const Tensor& outputs, const Batch& batch) const {
    return saturated(outputs) - saturated(view_of(batch.values, {batch.size, shape.outputs()}).to(device));
  }

  Tensor saturated(const Tensor& values) const {
    return saturation > 0 ? (values / saturation).tanh_().mul_(saturation) : values;
  }

  // Calls use(optimiser, gradients) for each slice and for the head, on any threads.
  template <class Use>
  void backward(Pass& pass, const Tensor& error, Use use) {
    Tensor flow = error.clamp(-kHuberDelta, kHuberDelta).mul_(output_weights / error.size(0));
    if (saturation > 0) flow = at::tanh_backward(flow, (pass.outputs / saturation).tanh_());

    std::vector<Tensor> head_gradients(head.parameters.size());
    for (size_t layer = pass.head_inputs.size(); layer-- > 0;) {
      const size_t i = 1 + 2 * layer;
      head_gradients[i] = at::mm(flow.t(), pass.head_inputs[layer].units);
      head_gradients[i + 1] = flow.sum(0);
      flow = pass.head_inputs[layer].backward(flow, head.parameters[i]);
    }
    for_each_slice(
        [&](size_t task) {
          if (task < slices.size())
            return use(slices[task].optimiser, slices[task].backward(flow, pass.samples_by_input, pass.active));
          head_gradients[0] = flow.sum(0);
          use(head, head_gradients);
        },
        1);
  }

  // As if there were no slices. `list_of` gives a tensor for each of an optimiser's parameters.
  template <class ListOf>
  std::vector<Tensor> joined(ListOf list_of) const {
    std::vector<Tensor> tensors;
    for (size_t parameter = 0; parameter < Slice::kParameters; ++parameter) {
      std::vector<Tensor> parts;
      for (const Slice& slice : slices) parts.push_back(list_of(slice.optimiser)[parameter]);
      tensors.push_back(at::cat(parts, -1));
    }
    std::ranges::copy(list_of(head), std::back_inserter(tensors));
    return tensors;
  }

  std::vector<Tensor> joined_list(size_t list) const {
    return joined([&](const AdamW& optimiser) -> auto& { return optimiser.list(list); });
  }

  // The reverse of joined(): calls take(optimiser, the number of its parameter, the tensor for that).
  template <class Take>
  void split(const std::vector<Tensor>& tensors, Take take) {
    for (size_t parameter = 0; parameter < Slice::kParameters; ++parameter) {
      const std::vector<Tensor> parts = tensors[parameter].tensor_split(std::ssize(slices), -1);
      for (size_t i = 0; i < slices.size(); ++i) take(slices[i].optimiser, parameter, parts[i]);
    }
    for (size_t i = Slice::kParameters; i < tensors.size(); ++i) take(head, i - Slice::kParameters, tensors[i]);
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
  // A slice of this many units stays in one core's cache. The number of slices never depends on the threads, since it
  // decides how sums are rounded.
  constexpr int kSliceWidth = 64;
  const NetworkShape& shape = start.shape;
  tensors_->slices.resize(tensors_->device.is_cpu() ? std::max(shape.widths[0] / kSliceWidth, 1) : 1);

  const Tensor rows = view_of(start.layers[0].weights,
                              {shape.inputs / loss_settings.plane_size, loss_settings.plane_size, shape.widths[0]});
  const Tensor shared = rows.mean(0);
  std::vector<Tensor> parameters = {rows - shared, shared, view_of(start.layers[0].bias)};
  for (int i = 1; i < shape.layers(); ++i) {
    const float gain = i == shape.layers() - 1 ? kOutputGain : 1;
    parameters.push_back(view_of(start.layers[i].weights, shape.weight_shape(i)) / gain);
    parameters.push_back(view_of(start.layers[i].bias) / gain);
  }
  if (shape.views > 1) parameters[Slice::kOutgoing] = parameters[Slice::kOutgoing].unflatten(1, {shape.views, -1});
  tensors_->split(parameters, [&](AdamW& optimiser, size_t /*number*/, const Tensor& parameter) {
    optimiser.add(parameter.clone(at::MemoryFormat::Contiguous).to(tensors_->device));
  });

  tensors_->output_weights = at::full({shape.outputs()}, settings.others, at::kFloat);
  tensors_->output_weights[0] = 1;
  tensors_->output_weights = tensors_->output_weights.to(tensors_->device);
}

NnueTrainer::~NnueTrainer() = default;

Losses NnueTrainer::step(const Batch& batch, double rate) {
  Tensors& tensors = *tensors_;
  Tensors::Pass pass = tensors.forward(batch, true);
  const Tensor error = tensors.errors(pass.outputs, batch);
  ++tensors.steps;
  tensors.backward(pass, error, [&](const AdamW& optimiser, const std::vector<Tensor>& gradients) {
    optimiser.step(gradients, tensors.steps, rate, tensors.settings.weight_decay);
  });
  return {error.select(1, 0).square().mean().item<float>()};
}

void NnueTrainer::synchronise(const ProcessGroup& group) {
  std::vector<Tensor> parameters = tensors_->head.parameters;
  for (const Slice& slice : tensors_->slices)
    std::ranges::copy(slice.optimiser.parameters, std::back_inserter(parameters));
  average(parameters, group);

  const float limit = QuantisedNetwork::largest_safe_weight(tensors_->shape.active);
  tensors_->for_each_slice([&](size_t slice) { tensors_->slices[slice].clip(limit); });
}

std::vector<std::vector<float>> NnueTrainer::gradients(const Batch& batch) const {
  std::map<const AdamW*, std::vector<Tensor>> by_optimiser;
  std::mutex mutex;
  Tensors::Pass pass = tensors_->forward(batch, true);
  tensors_->backward(pass, tensors_->errors(pass.outputs, batch),
                     [&](const AdamW& optimiser, const std::vector<Tensor>& gradients) {
                       const std::scoped_lock lock(mutex);
                       by_optimiser[&optimiser] = gradients;
                     });
  std::vector<std::vector<float>> found;
  for (const Tensor& gradient : tensors_->joined([&](const AdamW& optimiser) { return by_optimiser.at(&optimiser); }))
    found.push_back(copy_of(gradient));
  return found;
}

float NnueTrainer::loss(const Batch& batch) const {
  return tensors_->errors(tensors_->forward(batch, false).outputs, batch).select(1, 0).square().mean().item<float>();
}

std::vector<float> NnueTrainer::predict(const Batch& batch) const {
  return copy_of(tensors_->forward(batch, false).outputs);
}

Network NnueTrainer::network() const {
  const float limit = QuantisedNetwork::largest_safe_weight(tensors_->shape.active);
  const std::vector<Tensor> parameters = tensors_->joined_list(0);
  Network network{tensors_->shape};
  network.layers.push_back(
      {copy_of(parameters[Slice::kOwnRows].add_(parameters[Slice::kSharedRows]).clamp_(-limit, limit)),
       copy_of(parameters[Slice::kBias].clamp(-limit, limit))});
  for (size_t i = Slice::kOutgoing; i < parameters.size(); i += 2) {
    const float gain = i + 2 == parameters.size() ? kOutputGain : 1;
    network.layers.push_back({copy_of(parameters[i] * gain), copy_of(parameters[i + 1] * gain)});
  }
  return network;
}

int64_t NnueTrainer::steps() const { return tensors_->steps; }

void NnueTrainer::add_to(TensorFile& file, const std::string& prefix) const {
  for (size_t list = 0; list < AdamW::kListNames.size(); ++list)
    for (size_t i = 0; const Tensor& tensor : tensors_->joined_list(list))
      store(file, AdamW::stored_name(prefix, list, i++), tensor);
}

void NnueTrainer::read_from(const TensorFile& file, const std::string& prefix, int64_t steps) {
  for (size_t list = 0; list < AdamW::kListNames.size(); ++list) {
    std::vector<Tensor> tensors = tensors_->joined_list(list);
    for (size_t i = 0; i < tensors.size(); ++i)
      tensors[i] = stored(file, AdamW::stored_name(prefix, list, i), tensors[i].sizes());
    tensors_->split(tensors, [&](const AdamW& optimiser, size_t number, const Tensor& tensor) {
      optimiser.list(list)[number].copy_(tensor);
    });
  }
  tensors_->steps = steps;
}

}  // namespace starhop
