// What the parts of the Python module share.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/unique_ptr.h>
#include <nanobind/stl/vector.h>

#include <numeric>

namespace starhop {

namespace nb = nanobind;

void bind_game(nb::module_& module);
void bind_batch_env(nb::module_& module);
void bind_jobs(nb::module_& module);
void bind_data(nb::module_& module);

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

template <class Work>
auto without_gil(Work work) {
  const nb::gil_scoped_release release;
  return work();
}

}  // namespace starhop
