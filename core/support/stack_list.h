#pragma once

#include <array>
#include <cstddef>

namespace starhop {

// A list that never allocates and leaves its spare room uninitialised. The caller keeps within the capacity.
template <class T, int kRoom>
class StackList {
 public:
  static constexpr int kCapacity = kRoom;

  StackList() {}  // NOLINT(modernize-use-equals-default): `StackList{}` must not zero the items

  void push_back(T item) { items_[size_++] = item; }
  T pop_back() { return items_[--size_]; }
  void resize(size_t size) { size_ = size; }
  void clear() { size_ = 0; }

  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  T& operator[](size_t index) { return items_[index]; }
  const T& operator[](size_t index) const { return items_[index]; }
  T* data() { return items_.data(); }
  const T* data() const { return items_.data(); }
  T* begin() { return data(); }
  T* end() { return data() + size_; }
  const T* begin() const { return data(); }
  const T* end() const { return data() + size_; }

 private:
  size_t size_ = 0;
  std::array<T, kRoom> items_;
};

}  // namespace starhop
