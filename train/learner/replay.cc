#include "train/learner/replay.h"

#include <numeric>

#include "search/score.h"

namespace starhop {

size_t Batch::most_actions() const {
  int32_t most = 1;
  for (int64_t i = 0; i < size; ++i) most = std::max(most, action_offsets[i + 1] - action_offsets[i]);
  return most;
}

void Batch::write_padded_policy(size_t width, int64_t* padded_actions, float* padded_policy, bool* legal) const {
  for (int64_t i = 0; i < size; ++i) {
    const size_t first = action_offsets[i];
    const size_t count = action_offsets[i + 1] - first;
    padded_actions = std::fill_n(std::copy_n(actions.data() + first, count, padded_actions), width - count, 0);
    padded_policy = std::fill_n(std::copy_n(policy.data() + first, count, padded_policy), width - count, 0.0F);
    legal = std::fill_n(std::fill_n(legal, count, true), width - count, false);
  }
}

Replay::Replay(SampleShape shape, size_t capacity) : capacity_(capacity), samples_(shape) {
  samples_.reserve(capacity);
}

void Replay::add(const SampleBuffer& samples) {
  for (size_t first = 0; first < samples.size();) {
    const size_t place = added_ % capacity_;
    const size_t count = std::min(samples.size() - first, capacity_ - place);
    samples_.copy_from(samples, first, count, place);
    first += count;
    added_ += static_cast<int64_t>(count);
  }
}

void Replay::draw(Batch& batch, int size, Rng rng) const {
  std::vector<size_t> indices(size);
  for (size_t& index : indices) index = rng.below(this->size());
  gather(indices, batch);
}

Batch Replay::everything() const {
  std::vector<size_t> indices(size());
  std::iota(indices.begin(), indices.end(), 0);
  Batch batch;
  gather(indices, batch);
  return batch;
}

void Replay::gather(std::span<const size_t> indices, Batch& batch) const {
  constexpr size_t kLookAhead = 16;
  batch.size = std::ssize(indices);
  batch.features.resize(indices.size() * samples_.shape().most_features);
  batch.feature_offsets.resize(indices.size() + 1);
  batch.values.resize(indices.size() * samples_.shape().values);
  batch.actions.clear();
  batch.action_offsets.resize(indices.size() + 1);
  batch.policy.clear();
  int32_t* features = batch.features.data();
  float* values = batch.values.data();
  for (size_t i = 0; i < indices.size(); ++i) {
    samples_.prefetch(indices[std::min(i + kLookAhead, indices.size() - 1)]);
    const Sample sample = samples_[indices[i]];
    features = std::ranges::copy(sample.features, features).out;
    batch.feature_offsets[i + 1] = features - batch.features.data();
    for (const int16_t value : sample.values) *values++ = static_cast<float>(value) / kScoreUnit;
    for (const auto [action, probability] : sample.policy) {
      batch.actions.push_back(action);
      batch.policy.push_back(static_cast<float>(probability) / PolicyEntry::kCertain);
    }
    batch.action_offsets[i + 1] = std::ssize(batch.actions);
  }
  batch.features.resize(batch.feature_offsets.back());
}

void Replay::read_from(const TensorFile& file, const std::string& name, int64_t added) {
  samples_.read_from(file, name, std::min<size_t>(added, capacity_));
  added_ = added;
}

}  // namespace starhop
