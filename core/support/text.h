#pragma once

#include <algorithm>
#include <charconv>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/support/error.h"

namespace starhop {

inline constexpr std::string_view kWhitespace = " \t\r\n";

// The non-empty pieces of `text` between any of the `separators`.
std::vector<std::string_view> split(std::string_view text, std::string_view separators = kWhitespace);

std::string_view trim(std::string_view text);

bool equal_ignoring_case(std::string_view left, std::string_view right);

// `text` for an error message: in quotes, on one line and of a bounded length.
std::string quote(std::string_view text);

// `text` as one word of a shell command.
std::string shell_word(std::string_view text);

// Empty unless the whole of `text` is a number that fits.
template <class Number>
std::optional<Number> to_number(std::string_view text) {
  Number number{};
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc{} || stop != text.data() + text.size()) return std::nullopt;
  return number;
}

template <class Number>
Number parse_number(std::string_view text, Number least, Number most) {
  const auto number = to_number<Number>(text);
  if (number && *number >= least && *number <= most) return *number;
  throw InputError("{} is not a {} from {} to {}", quote(text), std::integral<Number> ? "whole number" : "number",
                   least, most);
}

// The place of `text` among `names`, whatever its letter case.
int parse_choice(std::string_view text, std::span<const std::string_view> names);

}  // namespace starhop
