#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

namespace starhop::checkers {

// The diamonds follow the named ones, by their side and then by their marbles.
enum class Rules : uint8_t { kStandard, kHouse, kCcerl, kLongJump, kFirstDiamond };

// The board of `diamond-M-K`.
struct Diamond {
  static constexpr int kLeastSide = 4;
  static constexpr int kLongestSide = 9;
  static constexpr std::array kMarbleCounts = {1, 2, 3, 4, 6};
  static constexpr int kCount = (kLongestSide - kLeastSide + 1) * kMarbleCounts.size();

  int side;
  int marbles;

  static constexpr Diamond numbered(size_t number) {
    return {kLeastSide + static_cast<int>(number / kMarbleCounts.size()), kMarbleCounts[number % kMarbleCounts.size()]};
  }
  static constexpr Diamond of(Rules rules) {
    return numbered(static_cast<size_t>(rules) - static_cast<size_t>(Rules::kFirstDiamond));
  }
};

constexpr bool is_diamond(Rules rules) { return rules >= Rules::kFirstDiamond; }
constexpr bool may_stop_anywhere(Rules rules) { return rules == Rules::kHouse || rules == Rules::kCcerl; }

inline constexpr auto kDiamondNames = [] {
  std::array<std::array<char, sizeof "diamond-M-K">, Diamond::kCount> names{};
  for (size_t number = 0; number < names.size(); ++number) {
    const auto [side, marbles] = Diamond::numbered(number);
    names[number] = std::to_array("diamond-M-K");
    std::ranges::replace(names[number], 'M', static_cast<char>('0' + side));
    std::ranges::replace(names[number], 'K', static_cast<char>('0' + marbles));
  }
  return names;
}();

inline constexpr auto kRuleNames = [] {
  constexpr auto kNamed = static_cast<size_t>(Rules::kFirstDiamond);
  std::array<std::string_view, kNamed + Diamond::kCount> names = {"standard", "house", "ccerl", "long-jump"};
  for (size_t number = 0; number < kDiamondNames.size(); ++number)
    names[kNamed + number] = kDiamondNames[number].data();
  return names;
}();

}  // namespace starhop::checkers
