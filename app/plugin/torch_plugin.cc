// libstarhop-torch.so, which a program loads when it first meets a network with a policy.
#include "train/learner/torch/torch_evaluator.h"

extern "C" {
[[gnu::visibility("default")]] starhop::OpenEvaluator* starhop_open_evaluator = starhop::TorchEvaluator::open;
}
