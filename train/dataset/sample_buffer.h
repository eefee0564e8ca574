#pragma once

#include <vector>

#include "core/encoding.h"

namespace starhop {

class TensorFile;

struct PolicyEntry {
  static constexpr float kCertain = UINT16_MAX;

  uint16_t action;
  uint16_t probability;  // out of kCertain
};

// A position to learn from.
struct Sample {
  std::span<const Feature> features;
  std::span<const int16_t> values;      // Scores
  std::span<const PolicyEntry> policy;  // every legal action, or none if there is no target
};

struct SampleShape {
  size_t most_features = 0;
  size_t values = 0;
};

// A list of samples. Each one's features and values share a row of one length, so a random draw costs one cache miss.
class SampleBuffer {
 public:
  SampleBuffer() = default;
  explicit SampleBuffer(SampleShape shape) : shape_(shape), row_length_(shape.most_features + shape.values) {}

  const SampleShape& shape() const { return shape_; }
  size_t size() const { return size_; }
  void reserve(size_t samples) { rows_.reserve(samples * row_length_); }

  // New samples have no features and no policy.
  void resize(size_t samples) {
    size_ = samples;
    rows_.resize(samples * row_length_, kNoFeature);
    if (!policies_.empty()) policies_.resize(samples);
  }

  Sample operator[](size_t index) const {
    const Feature* first = row(index);
    const Feature* end = first + shape_.most_features;
    return {{first, end[-1] != kNoFeature ? end : std::find(first, end, kNoFeature)},
            {reinterpret_cast<const int16_t*>(end), shape_.values},
            policies_.empty() ? std::span<const PolicyEntry>() : policies_[index]};
  }

  // For filling in a new sample.
  Feature* features(size_t index) { return &rows_[index * row_length_]; }
  int16_t* values(size_t index) { return reinterpret_cast<int16_t*>(features(index) + shape_.most_features); }
  std::vector<PolicyEntry>& policy(size_t index) {
    policies_.resize(size_);
    return policies_[index];
  }

  void swap(size_t one, size_t other) {
    std::swap_ranges(features(one), features(one) + row_length_, features(other));
    if (!policies_.empty()) policies_[one].swap(policies_[other]);
  }

  void prefetch(size_t index) const {
    constexpr size_t kPerCacheLine = 32;
    for (size_t k = 0; k < row_length_ + kPerCacheLine; k += kPerCacheLine)
      __builtin_prefetch(row(index) + std::min(k, row_length_));
  }

  // Puts so many of another buffer's samples at `place`, and grows if it must.
  void copy_from(const SampleBuffer& source, size_t first, size_t count, size_t place);

  // The buffer must outlive the file.
  void add_to(TensorFile& file, const std::string& name) const;
  void read_from(const TensorFile& file, const std::string& name, size_t samples);

 private:
  static constexpr Feature kNoFeature = UINT16_MAX;  // pads a row

  const uint16_t* row(size_t index) const { return &rows_[index * row_length_]; }

  SampleShape shape_;
  size_t row_length_ = 0;
  size_t size_ = 0;
  std::vector<uint16_t> rows_;
  std::vector<std::vector<PolicyEntry>> policies_;  // empty until a sample has one
};

}  // namespace starhop
