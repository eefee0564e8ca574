// The user's torch.nn.Module as a network with a policy. starhop/_models.py does whatever needs PyTorch.
#pragma once

#include "search/network/policy_network.h"
#include "train/config/train_config.h"
#include "train/learner/trainer.h"

namespace starhop {

// Neither needs the GIL. They use the classes in the `models` attribute of starhop._learn.
std::unique_ptr<Architecture> python_architecture(const TrainConfig& config, int seats);
// Of any kind of network with a policy.
std::shared_ptr<const BatchEvaluator> open_any_evaluator(const Path& file, const BoardLayout& layout, Device device);

}  // namespace starhop
