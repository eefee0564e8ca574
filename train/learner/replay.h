#pragma once

#include "core/board_layout.h"
#include "core/support/random.h"
#include "train/dataset/sample_buffer.h"

namespace starhop {

// What one step of learning takes. It knows no game.
struct Batch {
  int64_t size = 0;
  // Sample i has features[feature_offsets[i]] up to features[feature_offsets[i + 1]], and its actions likewise.
  std::vector<int32_t> features;
  std::vector<int32_t> feature_offsets;
  std::vector<float> values;  // [size, values], in the game's units
  std::vector<int32_t> actions;
  std::vector<int32_t> action_offsets;
  std::vector<float> policy;  // a probability for each of `actions`

  SparseObservations observations() const { return {features, feature_offsets}; }

  // The most actions that any sample has, or 1.
  size_t most_actions() const;
  // Writes [size, width] arrays, in which each sample's actions are followed by zeros that are not `legal`.
  void write_padded_policy(size_t width, int64_t* padded_actions, float* padded_policy, bool* legal) const;
};

// The latest samples, up to a fixed number.
class Replay {
 public:
  Replay(SampleShape shape, size_t capacity);

  void add(const SampleBuffer& samples);
  // Fills the batch uniformly, with replacement.
  void draw(Batch& batch, int size, Rng rng) const;
  Batch everything() const;

  size_t size() const { return samples_.size(); }
  // How many have ever been added.
  int64_t added() const { return added_; }

  void add_to(TensorFile& file, const std::string& name) const { samples_.add_to(file, name); }
  void read_from(const TensorFile& file, const std::string& name, int64_t added);

 private:
  void gather(std::span<const size_t> indices, Batch& batch) const;

  size_t capacity_;
  SampleBuffer samples_;
  int64_t added_ = 0;
};

}  // namespace starhop
