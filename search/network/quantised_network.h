#pragma once

#include <hwy/aligned_allocator.h>

#include <span>

#include "search/network/feature_set.h"
#include "search/network/network.h"
#include "search/score.h"

namespace starhop {

// A network in 16-bit integers, as it is played. Its sums are exact and cannot overflow, so it gives the same answers
// on every processor. It never changes, and threads share it.
class QuantisedNetwork {
 public:
  using Values = hwy::AlignedVector<int16_t>;

  // What 1.0 is in a hidden unit: the greatest number whose square fits 16 bits.
  static constexpr int kOne = 181;

  // A layer after the first. An output is (weights . inputs + bias) >> shift.
  struct Dense {
    int inputs = 0;  // padded with zero weights to whole vectors
    int shift = 0;
    Values weights;
    std::vector<int32_t> bias;
  };

  // Throws InputError if a weight is not finite, or so large that some position could overflow.
  explicit QuantisedNetwork(const Network& network);

  // First-layer weights and biases within this are always accepted.
  static float largest_safe_weight(int active_inputs);

  const NetworkShape& shape() const { return shape_; }
  int width() const { return shape_.widths[0]; }
  const Values& bias() const { return bias_; }
  const int16_t* rows() const { return rows_.data(); }
  const std::vector<Dense>& dense() const { return dense_; }

  // An accumulator is the first layer's sums: bias() plus the row of each active feature. This takes one from the first
  // list to the second, at the cost of their FeatureDelta.
  void update(Values& accumulator, std::span<const Feature> before, std::span<const Feature> after) const;

  // Writes every output. The second accumulator is read only by a network with two views, which the rest cannot play.
  void evaluate(const Values& accumulator, const Values& second, Score* outputs) const;
  // One output as it would be after the delta.
  Score evaluate_after(const Values& accumulator, const FeatureDelta& delta, int output) const;
  // One output as it would be after each of the swaps alone.
  void evaluate_each(const Values& accumulator, std::span<const FeatureSwap> swaps, int output, Score* scores) const;

 private:
  NetworkShape shape_;
  Values rows_;
  Values bias_;
  std::vector<Dense> dense_;
};

}  // namespace starhop
