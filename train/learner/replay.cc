#include "train/learner/replay.h"

#include <numeric>

#include "search/network/tensor_file.h"
#include "search/score.h"

namespace starhop {

Replay::Replay(const NetworkShape& shape, size_t capacity)
    : active_(shape.active), length_(sample_length(shape)), capacity_(capacity) {
  rows_.reserve(capacity_ * length_);
}

void Replay::add(std::span<const uint16_t> samples) {
  while (!samples.empty()) {
    const size_t row = added_ % capacity_;
    const size_t count = std::min(samples.size() / length_, capacity_ - row);
    rows_.resize(std::max(rows_.size(), (row + count) * length_));
    std::ranges::copy(samples.first(count * length_), &rows_[row * length_]);
    samples = samples.subspan(count * length_);
    added_ += static_cast<int64_t>(count);
  }
}

void Replay::draw(Batch& batch, int size, Rng rng) const {
  std::vector<size_t> rows(size);
  for (size_t& row : rows) row = rng.below(this->size());
  gather(rows, batch);
}

Batch Replay::everything() const {
  std::vector<size_t> rows(size());
  std::iota(rows.begin(), rows.end(), 0);
  Batch batch;
  gather(rows, batch);
  return batch;
}

void Replay::gather(std::span<const size_t> rows, Batch& batch) const {
  constexpr size_t kLookAhead = 16;
  constexpr size_t kPerCacheLine = 32;
  const size_t outputs = length_ - active_;
  batch.size = std::ssize(rows);
  batch.inputs.resize(rows.size() * active_);
  batch.targets.resize(rows.size() * outputs);
  for (size_t i = 0; i < rows.size(); ++i) {
    const uint16_t* coming = &rows_[rows[std::min(i + kLookAhead, rows.size() - 1)] * length_];
    for (size_t k = 0; k < length_ + kPerCacheLine; k += kPerCacheLine)
      __builtin_prefetch(coming + std::min(k, length_));
    const uint16_t* row = &rows_[rows[i] * length_];
    std::copy_n(row, active_, &batch.inputs[i * active_]);
    for (size_t k = 0; k < outputs; ++k)
      batch.targets[i * outputs + k] = static_cast<float>(static_cast<int16_t>(row[active_ + k])) / kScoreUnit;
  }
}

void Replay::add_to(TensorFile& file, const std::string& name) const {
  file.add<uint16_t>(name, rows_, {static_cast<int64_t>(size()), static_cast<int64_t>(length_)});
}

void Replay::read_from(const TensorFile& file, const std::string& name, int64_t added) {
  const Samples rows =
      file.get<uint16_t>(name, {std::min(added, static_cast<int64_t>(capacity_)), static_cast<int64_t>(length_)});
  rows_.assign(rows.begin(), rows.end());
  added_ = added;
}

}  // namespace starhop
