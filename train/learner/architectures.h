#pragma once

#include "train/config/train_config.h"
#include "train/learner/trainer.h"

namespace starhop {

using MakeArchitecture = std::function<std::unique_ptr<Architecture>(const TrainConfig& config, int seats)>;

// For `network.kind: python`. The Python package sets it.
inline MakeArchitecture make_python_architecture;

// The one that network.kind names. Throws InputError if the other settings do not suit it.
std::unique_ptr<Architecture> architecture_of(const TrainConfig& config, int seats);

}  // namespace starhop
