#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>

#include <memory>
#include <numeric>
#include <vector>

namespace starhop {

namespace nb = nanobind;

// Memory that is filled without the GIL, and then given to NumPy. It starts out holding rubbish.
template <class T>
class NewArray {
 public:
  NewArray() = default;
  explicit NewArray(std::vector<size_t> shape)
      : shape_(std::move(shape)),
        row_(std::reduce(shape_.begin() + 1, shape_.end(), size_t{1}, std::multiplies())),
        values_(std::make_unique_for_overwrite<T[]>(shape_[0] * row_)) {}

  T* operator[](size_t row) const { return values_.get() + row * row_; }

  nb::object give() {
    const nb::capsule owner(values_.get(), [](void* values) noexcept { delete[] static_cast<T*>(values); });
    return nb::ndarray<nb::numpy, T>(values_.release(), shape_.size(), shape_.data(), owner).cast();
  }

 private:
  std::vector<size_t> shape_;
  size_t row_ = 0;
  std::unique_ptr<T[]> values_;
};

// A copy, for NumPy.
template <class T>
nb::object array_of(const std::vector<T>& values, std::vector<size_t> shape) {
  NewArray<T> array(std::move(shape));
  std::ranges::copy(values, array[0]);
  return array.give();
}

template <class Work>
auto without_gil(Work work) {
  const nb::gil_scoped_release release;
  return work();
}

}  // namespace starhop
