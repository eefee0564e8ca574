#include "search/choice.h"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "search/choice.cc"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace starhop::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Scores = hn::CappedTag<Score, 16>;
using Vector = hn::Vec<Scores>;
constexpr Scores kScores;
constexpr size_t kLanes = hn::MaxLanes(kScores);
constexpr int kIndexBits = std::countr_zero(kMostChoices);

// The highest of rate(the vector of scores from `first`, first), over all the scores.
template <class Rate>
HWY_INLINE Score highest(std::span<const Score> scores, Rate rate) {
  Vector top = hn::Set(kScores, INT32_MIN);
  for (size_t first = 0; first < scores.size(); first += kLanes) {
    const size_t left = scores.size() - first;
    const Vector rated = rate(hn::LoadN(kScores, &scores[first], left), first);
    top = hn::IfThenElse(hn::FirstN(kScores, std::min(left, kLanes)), hn::Max(top, rated), top);
  }
  return hn::ReduceMax(kScores, top);
}

// With each score above its index, the highest says where it is.
HWY_INLINE Vector with_indices(Vector scores, size_t first) {
  return hn::Or(hn::ShiftLeft<kIndexBits>(scores), hn::Iota(kScores, first));
}

size_t draw_best(std::span<const Score> scores, Rng& rng) {
  const Score top = highest(scores, [](Vector some, size_t /*first*/) HWY_ATTR { return some; });
  int32_t tied[kMostChoices + kLanes];
  size_t ties = 0;
  for (size_t first = 0; first < scores.size(); first += kLanes) {
    const Vector some = hn::LoadNOr(hn::Set(kScores, top - 1), kScores, &scores[first], scores.size() - first);
    const auto is_top = hn::Eq(some, hn::Set(kScores, top));
    hn::StoreU(hn::Compress(hn::Iota(kScores, first), is_top), kScores, tied + ties);
    ties += hn::CountTrue(kScores, is_top);
  }
  return tied[rng.below(ties)];
}

void rank_best(std::span<const Score> scores, std::span<uint16_t> order) {
  Score last = INT32_MAX;
  for (uint16_t& index : order) {
    last = highest(scores, [&](Vector some, size_t first) HWY_ATTR {
      const Vector packed = with_indices(some, first);
      return hn::IfThenElse(hn::Lt(packed, hn::Set(kScores, last)), packed, hn::Set(kScores, INT32_MIN));
    });
    index = last & (kMostChoices - 1);
  }
}

size_t draw_noisily(const uint8_t* moves, std::span<const Score> scores, const Score* noise, uint64_t seed) {
  const hn::RebindToUnsigned<Scores> words;
  const hn::Rebind<uint16_t, Scores> codes;
  const auto multiplier = hn::Set(words, static_cast<uint32_t>(seed >> 32) | 1);  // multiply-shift hashing
  const Score top = highest(scores, [&](Vector some, size_t first) HWY_ATTR {
    const auto bytes =
        hn::LoadN(hn::Repartition<uint8_t, decltype(codes)>(), moves + 2 * first, 2 * (scores.size() - first));
    const auto hashes = hn::MulAdd(hn::PromoteTo(words, hn::BitCast(codes, bytes)), multiplier,
                                   hn::Set(words, static_cast<uint32_t>(seed)));
    return with_indices(
        hn::Add(some, hn::GatherIndex(kScores, noise, hn::BitCast(kScores, hn::ShiftRight<24>(hashes)))), first);
  });
  return top & (kMostChoices - 1);
}

using Floats = hn::CappedTag<float, 16>;
constexpr Floats kFloats;

HWY_INLINE hn::Vec<Floats> load_padded(std::span<const float> values, size_t first) {
  return hn::LoadNOr(hn::Set(kFloats, hwy::LowestValue<float>()), kFloats, &values[first], values.size() - first);
}

HWY_INLINE hn::Vec<Floats> max_in_every_lane(std::span<const float> values) {
  auto top = load_padded(values, 0);
  for (size_t first = kLanes; first < values.size(); first += kLanes) top = hn::Max(top, load_padded(values, first));
  return hn::MaxOfLanes(kFloats, top);
}

size_t index_of_max(std::span<const float> values) {
  const auto top = max_in_every_lane(values);
  for (size_t first = 0; first < values.size(); first += kLanes)
    if (const intptr_t lane = hn::FindFirstTrue(kFloats, hn::Eq(load_padded(values, first), top)); lane >= 0)
      return first + lane;
  return 0;
}

void softmax_in_place(std::span<float> logits) {
  // Below this a probability would be subnormal, which is slow, or zero, which has no logarithm.
  const auto least = hn::Set(kFloats, -60);
  const auto top = max_in_every_lane(logits);
  auto total = hn::Zero(kFloats);
  for (size_t first = 0; first < logits.size(); first += kLanes) {
    const auto weights = hn::Exp(kFloats, hn::Max(hn::Sub(load_padded(logits, first), top), least));
    total = hn::Add(total, weights);
    hn::StoreN(weights, kFloats, &logits[first], logits.size() - first);
  }
  const auto scale = hn::Set(kFloats, 1 / hn::ReduceSum(kFloats, total));
  for (size_t first = 0; first < logits.size(); first += kLanes) {
    const size_t left = logits.size() - first;
    hn::StoreN(hn::Mul(hn::LoadN(kFloats, &logits[first], left), scale), kFloats, &logits[first], left);
  }
}

}  // namespace
}  // namespace starhop::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starhop {

HWY_EXPORT(draw_best);
HWY_EXPORT(rank_best);
HWY_EXPORT(draw_noisily);
HWY_EXPORT(index_of_max);
HWY_EXPORT(softmax_in_place);

size_t index_of_max(std::span<const float> values) { return HWY_DYNAMIC_DISPATCH(index_of_max)(values); }

void softmax_in_place(std::span<float> logits) { HWY_DYNAMIC_DISPATCH(softmax_in_place)(logits); }

size_t draw_best(std::span<const Score> scores, Rng& rng) { return HWY_DYNAMIC_DISPATCH(draw_best)(scores, rng); }

void rank_best(std::span<const Score> scores, std::span<uint16_t> order) {
  HWY_DYNAMIC_DISPATCH(rank_best)(scores, order);
}

NoisyChoice::NoisyChoice(double temperature) {
  for (size_t i = 0; i < noise_.size(); ++i) {
    const double quantile = (static_cast<double>(i) + 0.5) / static_cast<double>(noise_.size());
    noise_[i] = static_cast<Score>(std::lround(-temperature * kScoreUnit * std::log(-std::log(quantile))));
  }
}

size_t NoisyChoice::draw(const uint8_t* moves, std::span<const Score> scores, uint64_t seed) const {
  return HWY_DYNAMIC_DISPATCH(draw_noisily)(moves, scores, noise_.data(), seed);
}

}  // namespace starhop
#endif
