#pragma once

#include <cstring>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/support/error.h"
#include "core/support/files.h"

namespace starhop {

// A safetensors file. Saving adds a checksum of the tensors to the metadata, and loading checks one that is there.
class TensorFile {
 public:
  using Shape = std::vector<int64_t>;

  struct Tensor {
    std::string type;  // as safetensors names it, such as F32
    Shape shape;
    std::string_view bytes;
  };

  // The metadata alone, without reading the tensors. It is empty for a file that load() would refuse.
  static TensorFile header_of(const Path& path);
  static TensorFile load(const Path& path, uint64_t most_bytes);
  void save(const Path& path) const;

  // The values are not copied, so they must last until save().
  template <class T>
  void add(const std::string& name, std::span<const T> values, Shape shape) {
    tensors_[name] = {std::string(type_name<T>()),
                      std::move(shape),
                      {reinterpret_cast<const char*>(values.data()), values.size_bytes()}};
  }

  template <class T>
  void add_copy(const std::string& name, std::vector<T> values, Shape shape) {
    const auto copy = std::make_shared<const std::vector<T>>(std::move(values));
    copies_.push_back(copy);
    add<T>(name, *copy, std::move(shape));
  }

  template <class T>
  std::vector<T> get(const std::string& name, const Shape& shape) const {
    const std::string_view stored = bytes<T>(name, shape);
    std::vector<T> values(stored.size() / sizeof(T));
    std::ranges::copy(stored, reinterpret_cast<char*>(values.data()));
    return values;
  }

  // The same with no copy.
  template <class T>
  std::string_view bytes(const std::string& name, const Shape& shape) const {
    return find(name, type_name<T>(), sizeof(T), shape);
  }

  // For tensors of any type.
  const std::map<std::string, Tensor>& tensors() const { return tensors_; }
  void add_copy(const std::string& name, const Tensor& tensor);
  // Shares another file's tensors whose names begin with `old_prefix`, under `new_prefix` instead.
  void add_from(const TensorFile& other, std::string_view old_prefix, std::string_view new_prefix);
  uint64_t checksum() const;

  bool has(const std::string& name) const { return tensors_.contains(name); }
  const Shape& shape(const std::string& name) const { return tensor(name).shape; }
  const std::string& note(const std::string& key) const;
  std::string note_or(const std::string& key, std::string_view usual) const;

  // Throws InputError unless the metadata gives this `format` and a `version` no newer than this.
  void require_format(std::string_view format, int version) const;
  void set_format(std::string_view format, int version);

  std::map<std::string, std::string> metadata;

 private:
  template <class T>
  static constexpr std::string_view type_name() {
    if constexpr (std::same_as<T, float>) return "F32";
    if constexpr (std::same_as<T, int16_t>) return "I16";
    if constexpr (std::same_as<T, uint16_t>) return "U16";
    if constexpr (std::same_as<T, char>) return "U8";
  }

  void parse(std::string_view contents);
  const Tensor& tensor(const std::string& name) const;
  std::string_view find(const std::string& name, std::string_view type, size_t item_bytes, const Shape& shape) const;
  std::string checksum_text() const;

  std::map<std::string, Tensor> tensors_;
  std::vector<std::shared_ptr<const void>> copies_;  // that the tensors' bytes are in
};

}  // namespace starhop
