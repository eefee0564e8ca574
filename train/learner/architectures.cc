#include "train/learner/architectures.h"

#include "train/learner/nnue_architecture.h"
#include "train/learner/torch/torch_architecture.h"

namespace starhop {

std::unique_ptr<Architecture> architecture_of(const TrainConfig& config, int seats) {
  if (config.network.kind == NetworkKind::kPython) {
    if (make_python_architecture) return make_python_architecture(config, seats);
    throw InputError(
        "network.kind: a Python model needs its class, as in `python -m starhop train --model FILE.py:CLASS ...`");
  }
  in_context("network.layers", [&] { check_layers(config.network.kind, config.network.layers); });
  if (config.has_policy()) return std::make_unique<TorchArchitecture>(config, seats);
  return NnueArchitecture::of(config, seats);
}

}  // namespace starhop
