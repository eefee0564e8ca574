#include "train/dataset/sample_buffer.h"

#include "search/network/tensor_file.h"

namespace starhop {

void SampleBuffer::copy_from(const SampleBuffer& source, size_t first, size_t count, size_t place) {
  resize(std::max(size_, place + count));
  if (count == 0) return;
  std::copy_n(source.row(first), count * row_length_, features(place));
  if (policies_.empty() && source.policies_.empty()) return;
  for (size_t i = 0; i < count; ++i) {
    const std::span<const PolicyEntry> entries = source[first + i].policy;
    policy(place + i).assign(entries.begin(), entries.end());
  }
}

// The policies are stored end to end, each as its length and then its pairs.
void SampleBuffer::add_to(TensorFile& file, const std::string& name) const {
  file.add<uint16_t>(name, rows_, {static_cast<int64_t>(size_), static_cast<int64_t>(row_length_)});
  if (policies_.empty()) return;
  std::vector<uint16_t> words;
  for (const std::vector<PolicyEntry>& entries : policies_) {
    words.push_back(entries.size());
    for (const auto [action, probability] : entries) words.insert(words.end(), {action, probability});
  }
  const int64_t length = std::ssize(words);
  file.add_copy(name + ".policies", std::move(words), {length});
}

void SampleBuffer::read_from(const TensorFile& file, const std::string& name, size_t samples) {
  const auto rows = file.get<uint16_t>(name, {static_cast<int64_t>(samples), static_cast<int64_t>(row_length_)});
  rows_.assign(rows.begin(), rows.end());
  size_ = samples;
  policies_.clear();
  const std::string key = name + ".policies";
  if (!file.has(key)) return;
  const auto words = file.get<uint16_t>(key, file.shape(key));
  size_t next = 0;
  const auto take = [&] { return next < words.size() ? words[next++] : throw InputError("{} is cut short", key); };
  for (size_t i = 0; i < samples; ++i) {
    policy(i).resize(take());
    for (PolicyEntry& entry : policies_[i]) entry = {take(), take()};
  }
}

}  // namespace starhop
