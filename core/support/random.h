#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>
#include <ranges>
#include <utility>

namespace starhop {

// The SplitMix64 finaliser.
constexpr uint64_t scramble(uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

// SplitMix64. It is free to seed, so every game gets its own, and unlike <random>'s distributions its draws are the
// same with every standard library.
class Rng {
 public:
  constexpr explicit Rng(uint64_t seed, uint64_t stream = 0) : state_(scramble(scramble(seed + kGamma) ^ stream)) {}

  constexpr uint64_t next() { return scramble(state_ += kGamma); }

  // Uniform in [0, bound).
  template <std::integral Int>
  constexpr Int below(Int bound) {
    return static_cast<Int>((static_cast<__uint128_t>(next()) * static_cast<uint64_t>(bound)) >> 64);
  }

  // Uniform in (0, 1).
  constexpr double unit() { return (static_cast<double>(next() >> 12) + 0.5) * 0x1p-52; }

  // From the gamma distribution of this shape and scale 1, by Marsaglia and Tsang's method.
  double gamma(double shape) {
    const double boost = shape < 1 ? std::pow(unit(), 1 / shape) : 1;
    const double d = (shape < 1 ? shape + 1 : shape) - 1.0 / 3;
    while (true) {
      const double radius = std::sqrt(-2 * std::log(unit()));
      const double normal = radius * std::cos(2 * std::numbers::pi * unit());
      const double v = std::pow(1 + normal / std::sqrt(9 * d), 3);
      if (v > 0 && std::log(unit()) < normal * normal / 2 + d - d * v + d * std::log(v)) return boost * d * v;
    }
  }

  template <std::ranges::random_access_range Items>
  auto pick(const Items& items) {
    return items[below(std::ranges::size(items))];
  }

  template <std::ranges::random_access_range Items>
  void shuffle(Items& items) {
    for (auto left = std::ranges::size(items); left > 1; --left) std::swap(items[left - 1], items[below(left)]);
  }

 private:
  static constexpr uint64_t kGamma = 0x9e3779b97f4a7c15;
  uint64_t state_;
};

}  // namespace starhop
