// Between Starhop's arrays and LibTorch's tensors.
#pragma once

#include <ATen/core/Tensor.h>
#include <ATen/ops/from_blob.h>

#include "search/network/tensor_file.h"

namespace starhop {

using at::Tensor;

// A view, not a copy.
template <std::ranges::contiguous_range Values>
Tensor view_of(const Values& values, at::IntArrayRef shape) {
  using T = std::ranges::range_value_t<Values>;
  return at::from_blob(const_cast<T*>(values.data()), shape, c10::CppTypeToScalarType<T>::value);
}

template <std::ranges::contiguous_range Values>
Tensor view_of(const Values& values) {
  return view_of(values, std::ssize(values));
}

inline std::vector<float> copy_of(const Tensor& tensor) {
  const Tensor dense = tensor.detach().cpu().contiguous();
  return {dense.const_data_ptr<float>(), dense.const_data_ptr<float>() + dense.numel()};
}

inline void store(TensorFile& file, const std::string& name, const Tensor& tensor) {
  file.add_copy(name, copy_of(tensor), tensor.sizes().vec());
}

// Throws InputError unless the file has a tensor of that name and shape.
inline Tensor stored(const TensorFile& file, const std::string& name, at::IntArrayRef shape) {
  return view_of(file.get<float>(name, shape.vec()), shape).clone();
}

}  // namespace starhop
