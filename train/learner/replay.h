#pragma once

#include <span>
#include <vector>

#include "core/support/random.h"
#include "search/network/network.h"
#include "train/dataset/sample_rows.h"

namespace starhop {

// What one step of learning takes. It knows no game: just inputs that are on, and the outputs wanted for them.
struct Batch {
  int64_t size = 0;
  std::vector<int32_t> inputs;  // [size, active]
  std::vector<float> targets;   // [size, outputs], in the game's units
};

// The latest samples, up to a fixed number.
class Replay {
 public:
  Replay(const NetworkShape& shape, size_t capacity);

  void add(std::span<const uint16_t> samples);
  // Fills the batch uniformly, with replacement.
  void draw(Batch& batch, int size, Rng rng) const;
  Batch everything() const;

  size_t size() const { return rows_.size() / length_; }
  // How many have ever been added.
  int64_t added() const { return added_; }

  void add_to(TensorFile& file, const std::string& name) const;
  void read_from(const TensorFile& file, const std::string& name, int64_t added);

 private:
  void gather(std::span<const size_t> rows, Batch& batch) const;

  size_t active_;
  size_t length_;
  size_t capacity_;
  Samples rows_;
  int64_t added_ = 0;
};

}  // namespace starhop
