// The quantised network's arithmetic, compiled for each kind of vector unit.
#include <bit>

#include "search/network/quantised_network.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "search/network/inference.cc"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace starhop::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Units = hn::CappedTag<int16_t, NetworkShape::kWidthStep>;
using Sums = hn::RepartitionToWide<Units>;
using Dense = QuantisedNetwork::Dense;
constexpr Units kUnits;
constexpr Sums kSums;
constexpr size_t kLanes = hn::MaxLanes(kUnits);

// Dot products worked on together, which share the loads of what they have in common.
constexpr size_t kTogether = 4;

HWY_INLINE hn::Vec<Units> activate(hn::Vec<Units> sums) {
  const auto clamped = hn::Clamp(sums, hn::Zero(kUnits), hn::Set(kUnits, QuantisedNetwork::kOne));
  return hn::Mul(clamped, clamped);
}

// results[k] = the sum over i of the products of the two vectors that factors(k, i, left, right) sets.
template <class Factors>
HWY_INLINE std::array<int32_t, kTogether> dot_products(size_t length, Factors factors) {
  hn::Vec<Sums> sums[kTogether];
  for (auto& sum : sums) sum = hn::Zero(kSums);
  for (size_t i = 0; i < length; i += kLanes) {
    HWY_UNROLL(kTogether)
    for (size_t k = 0; k < kTogether; ++k) {
      hn::Vec<Units> left;
      hn::Vec<Units> right;
      factors(k, i, left, right);
      sums[k] = hn::Add(sums[k], hn::WidenMulPairwiseAdd(kSums, left, right));
    }
  }
  // A transposing sum costs less than four separate ones.
  const hn::RepartitionToWide<Sums> pairs;
  const auto fold = [](auto tag, auto a, auto b) HWY_ATTR {
    const auto left = hn::BitCast(tag, a);
    const auto right = hn::BitCast(tag, b);
    return hn::Add(hn::BitCast(kSums, hn::InterleaveLower(tag, left, right)),
                   hn::BitCast(kSums, hn::InterleaveUpper(tag, left, right)));
  };
  HWY_ALIGN int32_t blocks[kLanes / 2];
  hn::Store(fold(pairs, fold(kSums, sums[0], sums[1]), fold(kSums, sums[2], sums[3])), kSums, blocks);
  const hn::FixedTag<int32_t, kTogether> block;
  auto total = hn::Load(block, blocks);
  for (size_t i = kTogether; i < kLanes / 2; i += kTogether) total = hn::Add(total, hn::Load(block, blocks + i));
  std::array<int32_t, kTogether> results;
  hn::StoreU(total, block, results.data());
  return results;
}

HWY_INLINE Score to_score(int32_t output) { return std::clamp(output, -kLargestEstimate, kLargestEstimate); }

// Calls take(output, value) for each of the layer's outputs.
template <class Take>
HWY_INLINE void apply(const Dense& layer, const int16_t* inputs, Take take) {
  const size_t outputs = layer.bias.size();
  for (size_t first = 0; first < outputs; first += kTogether) {
    const auto sums = dot_products(layer.inputs, [&](size_t k, size_t i, auto& left, auto& right) HWY_ATTR {
      left = hn::Load(kUnits, inputs + i);
      right = hn::Load(kUnits, &layer.weights[std::min(first + k, outputs - 1) * layer.inputs + i]);
    });
    for (size_t k = 0; k < std::min(kTogether, outputs - first); ++k)
      take(first + k, (sums[k] + layer.bias[first + k]) >> layer.shift);
  }
}

// Runs all the dense layers on the first layer's sums, which first_sums(i) gives a vector at a time.
template <class FirstSums>
HWY_INLINE void forward(const QuantisedNetwork& network, FirstSums first_sums, Score* outputs) {
  HWY_ALIGN int16_t units[2][NetworkShape::kWidest];
  const size_t width = network.dense()[0].inputs;
  for (size_t i = 0; i < width; i += kLanes) hn::Store(activate(first_sums(i)), kUnits, units[0] + i);
  const std::vector<Dense>& layers = network.dense();
  for (size_t layer = 0; layer + 1 < layers.size(); ++layer) {
    int16_t* next = units[(layer + 1) % 2];
    std::fill(next + layers[layer].bias.size(), next + layers[layer + 1].inputs, 0);
    apply(layers[layer], units[layer % 2], [&](size_t output, int32_t sum) {
      const int clamped = std::clamp(sum, 0, QuantisedNetwork::kOne);
      next[output] = static_cast<int16_t>(clamped * clamped);
    });
  }
  apply(layers.back(), units[(layers.size() - 1) % 2],
        [&](size_t output, int32_t sum) { outputs[output] = to_score(sum); });
}

struct SwappedRows {
  const int16_t* removed;
  const int16_t* added;

  SwappedRows() = default;
  HWY_INLINE SwappedRows(const int16_t* rows, size_t width, FeatureSwap swap)
      : removed(rows + swap.removed * width), added(rows + swap.added * width) {}

  // A sum may wrap round on the way, and still end up right.
  HWY_INLINE hn::Vec<Units> applied_to(hn::Vec<Units> sums, size_t i) const {
    return hn::Add(hn::Sub(sums, hn::Load(kUnits, removed + i)), hn::Load(kUnits, added + i));
  }
};

void find_delta(std::span<const Feature> before, std::span<const Feature> after, FeatureDelta& delta) {
  // A feature that is put into the middle of a list moves all those after it.
  while (before.size() != after.size() && !before.empty() && !after.empty() && before.back() == after.back()) {
    before = before.first(before.size() - 1);
    after = after.first(after.size() - 1);
  }

  const hn::CappedTag<Feature, 32> features;
  const size_t common = std::min(before.size(), after.size());
  Feature* removed = delta.removed.data();
  Feature* added = delta.added.data();
  for (size_t first = 0; first < common; first += hn::Lanes(features)) {
    const auto old_features = hn::LoadN(features, &before[first], common - first);
    const auto new_features = hn::LoadN(features, &after[first], common - first);
    for (uint64_t places = hn::BitsFromMask(features, hn::Ne(old_features, new_features)); places != 0;
         places &= places - 1) {
      *removed++ = before[first + std::countr_zero(places)];
      *added++ = after[first + std::countr_zero(places)];
    }
  }
  for (size_t i = common; i < before.size(); ++i) *removed++ = before[i];
  for (size_t i = common; i < after.size(); ++i) *added++ = after[i];
  delta.removed.resize(removed - delta.removed.data());
  delta.added.resize(added - delta.added.data());
}

// Works on kVectors vectors of the accumulator at a time, in registers, and returns where it had to stop.
template <size_t kVectors>
HWY_INLINE size_t apply_to_blocks(const QuantisedNetwork& network, const FeatureDelta& delta, const int16_t* from,
                                  int16_t* to, size_t first) {
  const size_t width = network.width();
  const size_t pairs = std::min(delta.removed.size(), delta.added.size());
  for (; first + kVectors * kLanes <= width; first += kVectors * kLanes) {
    const int16_t* rows = network.rows() + first;
    hn::Vec<Units> sums[kVectors];
    for (size_t k = 0; k < kVectors; ++k) sums[k] = hn::Load(kUnits, from + first + k * kLanes);
    // In pairs while both lists last, which saves a mispredicted branch.
    for (size_t i = 0; i < pairs; ++i) {
      const SwappedRows swapped(rows, width, {delta.removed[i], delta.added[i]});
      for (size_t k = 0; k < kVectors; ++k) sums[k] = swapped.applied_to(sums[k], k * kLanes);
    }
    for (const Feature feature : std::span(delta.removed).subspan(pairs))
      for (size_t k = 0; k < kVectors; ++k)
        sums[k] = hn::Sub(sums[k], hn::Load(kUnits, rows + feature * width + k * kLanes));
    for (const Feature feature : std::span(delta.added).subspan(pairs))
      for (size_t k = 0; k < kVectors; ++k)
        sums[k] = hn::Add(sums[k], hn::Load(kUnits, rows + feature * width + k * kLanes));
    for (size_t k = 0; k < kVectors; ++k) hn::Store(sums[k], kUnits, to + first + k * kLanes);
  }
  return first;
}

HWY_INLINE void apply_delta(const QuantisedNetwork& network, const FeatureDelta& delta, const int16_t* from,
                            int16_t* to) {
  size_t done = apply_to_blocks<8>(network, delta, from, to, 0);
  done = apply_to_blocks<4>(network, delta, from, to, done);
  apply_to_blocks<1>(network, delta, from, to, done);
}

void update(const QuantisedNetwork& network, int16_t* accumulator, std::span<const Feature> before,
            std::span<const Feature> after) {
  FeatureDelta delta;
  find_delta(before, after, delta);
  apply_delta(network, delta, accumulator, accumulator);
}

// Adds the products of the activated sums and the weights to `total`.
HWY_INLINE hn::Vec<Sums> weigh(const int16_t* sums, const int16_t* weights, size_t width, hn::Vec<Sums> total) {
  HWY_UNROLL(2)
  for (size_t i = 0; i < width; i += kLanes)
    total = hn::Add(
        total, hn::WidenMulPairwiseAdd(kSums, activate(hn::Load(kUnits, sums + i)), hn::Load(kUnits, weights + i)));
  return total;
}

// Of a network with one hidden layer.
HWY_INLINE Score one_output(const QuantisedNetwork& network, const int16_t* first, const int16_t* second, int output) {
  const size_t width = network.width();
  const Dense& last = network.dense()[0];
  const int16_t* weights = &last.weights[output * last.inputs];
  auto total = weigh(first, weights, width, hn::Zero(kSums));
  if (network.shape().views > 1) total = weigh(second, weights + width, width, total);
  return to_score((hn::ReduceSum(kSums, total) + last.bias[output]) >> last.shift);
}

void evaluate(const QuantisedNetwork& network, const int16_t* first, const int16_t* second, Score* outputs) {
  if (network.dense().size() == 1 && network.shape().outputs() == 1) {
    outputs[0] = one_output(network, first, second, 0);
    return;
  }
  const size_t width = network.width();
  forward(
      network, [&](size_t i) HWY_ATTR { return hn::Load(kUnits, i < width ? first + i : second + (i - width)); },
      outputs);
}

Score evaluate_after(const QuantisedNetwork& network, const int16_t* accumulator, const FeatureDelta& delta,
                     int output) {
  HWY_ALIGN int16_t sums[NetworkShape::kWidest];
  apply_delta(network, delta, accumulator, sums);
  if (network.dense().size() == 1) return one_output(network, sums, sums, output);
  SeatScores outputs;
  evaluate(network, sums, sums, outputs.data());
  return outputs[output];
}

void evaluate_each(const QuantisedNetwork& network, const int16_t* accumulator, std::span<const FeatureSwap> swaps,
                   int output, Score* scores) {
  const size_t width = network.width();
  if (network.dense().size() > 1) {
    for (const FeatureSwap swap : swaps) {
      const SwappedRows rows(network.rows(), width, swap);
      SeatScores outputs;
      forward(
          network, [&](size_t i) HWY_ATTR { return rows.applied_to(hn::Load(kUnits, accumulator + i), i); },
          outputs.data());
      *scores++ = outputs[output];
    }
    return;
  }

  // With one hidden layer a move's value is a single pass that stores nothing.
  const Dense& last = network.dense()[0];
  const int16_t* weights = &last.weights[output * width];
  const int32_t bias = last.bias[output];
  const int shift = last.shift;
  for (size_t first = 0; first < swaps.size(); first += kTogether) {
    SwappedRows rows[kTogether];
    for (size_t k = 0; k < kTogether; ++k)
      rows[k] = SwappedRows(network.rows(), width, swaps[std::min(first + k, swaps.size() - 1)]);
    const auto sums = dot_products(width, [&](size_t k, size_t i, auto& left, auto& right) HWY_ATTR {
      left = activate(rows[k].applied_to(hn::Load(kUnits, accumulator + i), i));
      right = hn::Load(kUnits, weights + i);
    });
    for (size_t k = 0; k < kTogether; ++k)
      if (first + k < swaps.size()) scores[first + k] = to_score((sums[k] + bias) >> shift);
  }
}

}  // namespace
}  // namespace starhop::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starhop {

HWY_EXPORT(find_delta);
HWY_EXPORT(update);
HWY_EXPORT(evaluate);
HWY_EXPORT(evaluate_after);
HWY_EXPORT(evaluate_each);

void FeatureDelta::set_to_difference(std::span<const Feature> before, std::span<const Feature> after) {
  HWY_DYNAMIC_DISPATCH(find_delta)(before, after, *this);
}

void QuantisedNetwork::update(Values& accumulator, std::span<const Feature> before,
                              std::span<const Feature> after) const {
  HWY_DYNAMIC_DISPATCH(update)(*this, accumulator.data(), before, after);
}

Score QuantisedNetwork::evaluate_after(const Values& accumulator, const FeatureDelta& delta, int output) const {
  return HWY_DYNAMIC_DISPATCH(evaluate_after)(*this, accumulator.data(), delta, output);
}

void QuantisedNetwork::evaluate(const Values& accumulator, const Values& second, Score* outputs) const {
  HWY_DYNAMIC_DISPATCH(evaluate)(*this, accumulator.data(), second.data(), outputs);
}

void QuantisedNetwork::evaluate_each(const Values& accumulator, std::span<const FeatureSwap> swaps, int output,
                                     Score* scores) const {
  HWY_DYNAMIC_DISPATCH(evaluate_each)(*this, accumulator.data(), swaps, output, scores);
}

}  // namespace starhop
#endif
