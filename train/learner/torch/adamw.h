#pragma once

#include <ATen/ops/_fused_adamw.h>
#include <ATen/ops/flatten_dense_tensors.h>
#include <ATen/ops/scalar_tensor.h>
#include <ATen/ops/unflatten_dense_tensors.h>
#include <ATen/ops/zeros_like.h>

#include "train/learner/process_group.h"
#include "train/learner/torch/tensors.h"

namespace starhop {

// Parameters, with the moments that AdamW keeps for them.
struct AdamW {
  // As checkpoints name the three lists.
  static constexpr std::array<std::string_view, 3> kListNames = {"parameter", "first_moment", "second_moment"};

  std::vector<Tensor> parameters;
  std::vector<Tensor> first_moments;
  std::vector<Tensor> second_moments;

  const std::vector<Tensor>& list(size_t number) const {
    return number == 0 ? parameters : number == 1 ? first_moments : second_moments;
  }

  static std::string stored_name(std::string_view prefix, size_t list, size_t parameter) {
    return fmt::format("{}{}.{}", prefix, kListNames[list], parameter);
  }

  void add(const Tensor& parameter) {
    parameters.push_back(parameter);
    first_moments.push_back(at::zeros_like(parameter));
    second_moments.push_back(at::zeros_like(parameter));
  }

  // `number` counts the steps from 1.
  void step(const std::vector<Tensor>& gradients, int64_t number, double rate, double weight_decay) const {
    constexpr double kBeta1 = 0.9;
    constexpr double kBeta2 = 0.99;
    constexpr double kEpsilon = 1e-8;
    const std::vector<Tensor> steps(gradients.size(), at::scalar_tensor(number, gradients[0].options()));
    at::_fused_adamw_(parameters, gradients, first_moments, second_moments, {}, steps, rate, kBeta1, kBeta2,
                      weight_decay, kEpsilon, false, false);
  }
};

// Sets every rank's tensors to their mean over the ranks.
inline void average(const std::vector<Tensor>& tensors, const ProcessGroup& group) {
  if (group.size() == 1) return;
  const Tensor message = at::flatten_dense_tensors(tensors).cpu().div_(group.size());
  group.all_reduce(std::span(message.mutable_data_ptr<float>(), message.numel()));
  const std::vector<Tensor> means = at::unflatten_dense_tensors(message, tensors);
  for (size_t i = 0; i < means.size(); ++i) tensors[i].copy_(means[i]);
}

}  // namespace starhop
