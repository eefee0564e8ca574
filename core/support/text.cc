#include "core/support/text.h"

#include <cctype>

namespace starhop {

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> pieces;
  for (size_t start = text.find_first_not_of(separators); start != std::string_view::npos;) {
    const size_t stop = text.find_first_of(separators, start);
    pieces.push_back(text.substr(start, stop - start));
    start = text.find_first_not_of(separators, stop);
  }
  return pieces;
}

std::string_view trim(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(kWhitespace), text.size()));
  return text.substr(0, text.find_last_not_of(kWhitespace) + 1);
}

bool equal_ignoring_case(std::string_view left, std::string_view right) {
  return std::ranges::equal(left, right,
                            [](unsigned char a, unsigned char b) { return std::tolower(a) == std::tolower(b); });
}

std::string quote(std::string_view text) {
  constexpr size_t kLongest = 160;
  return fmt::format("{:?}{}", text.substr(0, kLongest), text.size() > kLongest ? "..." : "");
}

std::string shell_word(std::string_view text) {
  const auto is_plain = [](unsigned char c) { return std::isalnum(c) || std::string_view("_-./,=:").find(c) < 7; };
  if (!text.empty() && std::ranges::all_of(text, is_plain)) return std::string(text);
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? std::string(R"('\'')") : std::string(1, c);
  return word + "'";
}

int parse_choice(std::string_view text, std::span<const std::string_view> names) {
  const auto found = std::ranges::find_if(names, [&](auto name) { return equal_ignoring_case(text, name); });
  if (found == names.end()) throw InputError("{} is not one of {}", quote(text), fmt::join(names, ", "));
  return static_cast<int>(found - names.begin());
}

}  // namespace starhop
