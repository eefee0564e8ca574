#include "train/learner/torch/torch_architecture.h"

#include <ATen/ops/empty.h>
#include <ATen/ops/full.h>
#include <ATen/ops/huber_loss.h>
#include <torch/csrc/autograd/autograd.h>

#include "train/learner/torch/adamw.h"
#include "train/learner/torch/device.h"
#include "train/learner/torch/policy_module.h"
#include "train/learner/torch/torch_evaluator.h"
#include "train/selfplay/pipeline.h"

namespace starhop {
namespace {

// A batch's targets, on the device. Those of the policy are [size, the most actions of any sample].
struct Targets {
  Tensor values;
  Tensor actions;
  Tensor policy;
  Tensor is_legal;

  Targets(const Batch& batch, at::Device device) {
    const auto width = static_cast<int64_t>(batch.most_actions());
    values = view_of(batch.values).view({batch.size, -1});
    actions = at::empty({batch.size, width}, at::kLong);
    policy = at::empty({batch.size, width}, at::kFloat);
    is_legal = at::empty({batch.size, width}, at::kBool);
    batch.write_padded_policy(width, actions.mutable_data_ptr<int64_t>(), policy.mutable_data_ptr<float>(),
                              is_legal.mutable_data_ptr<bool>());
    for (Tensor* tensor : {&values, &actions, &policy, &is_legal}) *tensor = tensor->to(device);
  }
};

// AdamW on the policy's cross-entropy plus a Huber loss of the values.
class TorchTrainer final : public Trainer {
 public:
  TorchTrainer(const PolicyArchitecture& architecture, const PolicyNetwork& start)
      : architecture_(architecture),
        device_(device_for(architecture.settings().device)),
        module_(PolicyModule::load(start, architecture.layout(), device_)),
        parameters_(module_->parameters()) {
    for (const Tensor& parameter : parameters_) optimiser_.add(parameter.detach());

    const Tensor columns = view_of(module_->policy_columns()).view({-1, 2}).to(device_, at::kLong);
    origins_ = columns.select(1, 0).contiguous();
    destinations_ = columns.select(1, 1).contiguous();
    seat_weights_ = at::full(start.seats, architecture.settings().others, at::kFloat);
    seat_weights_[0] = 1;
    seat_weights_ = seat_weights_.to(device_);
  }

  // Idle threads share the parts of a batch. Their size never depends on the threads, since it decides the rounding.
  Losses step(const Batch& batch, double rate) override {
    constexpr int64_t kPartOnCpu = 256;
    SingleThreadedTorch::enter();
    const int64_t part_size = device_.is_cpu() ? kPartOnCpu : batch.size;
    const Targets targets(batch, device_);
    std::vector<Part> parts((batch.size + part_size - 1) / part_size);
    share_out(parts.size(), [&](size_t part) {
      const int64_t first = static_cast<int64_t>(part) * part_size;
      parts[part] = learn_from(batch, targets, first, std::min(part_size, batch.size - first));
    });

    Part& total = parts[0];
    for (const Part& part : std::span(parts).subspan(1)) {
      total.losses.value += part.losses.value;
      total.losses.policy += part.losses.policy;
      for (size_t i = 0; i < part.gradients.size(); ++i) total.gradients[i].add_(part.gradients[i]);
    }
    optimiser_.step(total.gradients, ++steps_, rate, architecture_.settings().weight_decay);
    return total.losses;
  }

  float loss(const Batch& batch) const override {
    constexpr int64_t kMostAtOnce = 1024;
    const at::NoGradGuard no_gradients;
    SingleThreadedTorch::enter();
    const Tensor wanted = view_of(batch.values).view({batch.size, -1}).to(device_);
    float total = 0;
    for (int64_t first = 0; first < batch.size; first += kMostAtOnce) {
      const int64_t size = std::min(kMostAtOnce, batch.size - first);
      total +=
          own_squared_error(saturated(forward(batch, first, size).values), saturated(wanted.narrow(0, first, size)));
    }
    return total / static_cast<float>(batch.size);
  }

  int64_t steps() const override { return steps_; }
  void synchronise(const ProcessGroup& group) override { average(optimiser_.parameters, group); }

  SharedModel model() const override {
    for (const Tensor& parameter : optimiser_.parameters)
      if (!std::isfinite(parameter.sum().item<float>())) throw InputError("its weights are not all numbers");
    return architecture_.model_of(module_->weights());
  }

  void add_to(TensorFile& file, const std::string& prefix) const override {
    for (size_t list = 0; list < AdamW::kListNames.size(); ++list)
      for (size_t i = 0; const Tensor& tensor : optimiser_.list(list))
        store(file, AdamW::stored_name(prefix, list, i++), tensor);
  }

  void read_from(const TensorFile& file, const std::string& prefix, int64_t steps) override {
    for (size_t list = 0; list < AdamW::kListNames.size(); ++list)
      for (size_t i = 0; const Tensor& tensor : optimiser_.list(list))
        tensor.copy_(stored(file, AdamW::stored_name(prefix, list, i++), tensor.sizes()));
    steps_ = steps;
  }

 private:
  // What some samples add to the batch's means.
  struct Part {
    Losses losses;
    std::vector<Tensor> gradients;
  };

  PolicyModule::Outputs forward(const Batch& batch, int64_t first, int64_t size) const {
    return module_->forward({batch.features, std::span(batch.feature_offsets).subspan(first, size + 1)});
  }

  Part learn_from(const Batch& batch, const Targets& targets, int64_t first, int64_t size) const {
    constexpr float kImpossible = -1e9;  // not an infinity, which would give NaN for a sample with no policy
    const at::AutoGradMode with_gradients(true);
    SingleThreadedTorch::enter();
    const auto own = [&](const Tensor& tensor) { return tensor.narrow(0, first, size); };
    const auto samples = static_cast<float>(batch.size);
    const auto [policy, raw_values] = forward(batch, first, size);

    const Tensor actions = own(targets.actions);
    const Tensor logits = policy.gather(1, origins_.take(actions)) + policy.gather(1, destinations_.take(actions));
    const Tensor log_policy = logits.masked_fill(own(targets.is_legal).logical_not(), kImpossible).log_softmax(1);
    const Tensor policy_loss = -(own(targets.policy) * log_policy).sum() / samples;

    const Tensor values = saturated(raw_values);
    const Tensor wanted = saturated(own(targets.values));
    const Tensor errors = at::huber_loss(values, wanted, at::Reduction::None, PolicyArchitecture::kHuberDelta);
    const Tensor value_loss = (errors * seat_weights_).sum() / samples;

    Part part{.gradients = torch::autograd::grad({policy_loss + value_loss}, parameters_)};
    for (Tensor& gradient : part.gradients) gradient = gradient.contiguous();
    part.losses = {own_squared_error(values.detach(), wanted) / samples, policy_loss.item<float>()};
    return part;
  }

  Tensor saturated(const Tensor& values) const {
    const float saturation = architecture_.saturation();
    return saturation > 0 ? (values / saturation).tanh() * saturation : values;
  }

  static float own_squared_error(const Tensor& values, const Tensor& wanted) {
    return (values.select(1, 0) - wanted.select(1, 0)).square().sum().item<float>();
  }

  const PolicyArchitecture& architecture_;
  SingleThreadedTorch single_threaded_;
  at::Device device_;
  std::unique_ptr<const PolicyModule> module_;
  std::vector<Tensor> parameters_;
  AdamW optimiser_;  // of the same memory, out of autograd's sight
  // By action: its two entries of the module's policy.
  Tensor origins_;
  Tensor destinations_;
  Tensor seat_weights_;
  int64_t steps_ = 0;
};

}  // namespace

std::unique_ptr<Trainer> TorchArchitecture::trainer(const Model& start) const {
  return std::make_unique<TorchTrainer>(*this, dynamic_cast<const PolicyModel&>(start).network());
}

TensorFile TorchArchitecture::untrained_weights(uint64_t seed) const {
  return PolicyModule::untrained_weights(description_, layout(), seed);
}

std::shared_ptr<const BatchEvaluator> TorchArchitecture::evaluator_of(const PolicyNetwork& network) const {
  return TorchEvaluator::of(network, layout(), settings().device);
}

}  // namespace starhop
