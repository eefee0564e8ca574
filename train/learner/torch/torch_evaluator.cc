#include "train/learner/torch/torch_evaluator.h"

#include "train/learner/torch/device.h"
#include "train/learner/torch/policy_module.h"

namespace starhop {
namespace {

class ModuleEvaluator final : public TorchEvaluator {
 public:
  ModuleEvaluator(const PolicyNetwork& network, const BoardLayout& layout, at::Device device)
      : module_(PolicyModule::load(network, layout, device)), is_on_cpu_(device.is_cpu()) {
    for (const Tensor& parameter : module_->parameters()) parameter.set_requires_grad(false);
  }

  void evaluate(EvaluationBatch& batch) const override {
    const c10::InferenceMode no_autograd;
    SingleThreadedTorch::enter();
    const auto [policy, values] = module_->forward(batch.observations());
    const Tensor rows = policy.cpu().contiguous();
    batch.set_answers({rows.const_data_ptr<float>(), static_cast<size_t>(rows.size(1)), module_->policy_columns(), 2},
                      values.cpu().const_data_ptr<float>());
  }

  void forward(SparseObservations observations) const override {
    const c10::InferenceMode no_autograd;
    SingleThreadedTorch::enter();
    module_->forward(observations);
  }

  int games_at_once() const override { return is_on_cpu_ ? kGamesAtOnceOnCpu : kGamesAtOnceOnGpu; }

 private:
  SingleThreadedTorch single_threaded_;
  std::unique_ptr<const PolicyModule> module_;
  bool is_on_cpu_;
};

}  // namespace

std::shared_ptr<const TorchEvaluator> TorchEvaluator::of(const PolicyNetwork& network, const BoardLayout& layout,
                                                         Device device) {
  return std::make_shared<const ModuleEvaluator>(network, layout, device_for(device));
}

std::shared_ptr<const BatchEvaluator> TorchEvaluator::open(const Path& file, const BoardLayout& layout, Device device) {
  const PolicyNetwork network = PolicyNetwork::load(file);
  if (network.kind == NetworkKind::kPython) {
    throw InputError(
        "{}: its weights are for the Python class {}, and a file never chooses the code that runs; name the class, as "
        "in `python -m starhop COMMAND --model FILE.py:CLASS ...`, or with model= in Python",
        file, quote(network.class_name));
  }
  return in_context(file.string(), [&] { return of(network, layout, device); });
}

}  // namespace starhop
