#include "train/arena/engine_options.h"

#include <ranges>

namespace starhop {

void EngineOptions::read(std::string_view line) {
  static constexpr std::array<std::string_view, 5> kKeywords = {"type", "default", "min", "max", "var"};
  constexpr size_t kMostOptions = 1000;
  const std::vector<std::string_view> words = split(line);
  if (words.size() < 4 || words[0] != "option" || options_.size() == kMostOptions) return;

  Option option;
  std::string_view keyword = "name";
  for (auto first = words.begin() + (words[1] == "name" ? 2 : 1);; keyword = *first++) {
    const auto end = keyword == "name" ? std::find(first, words.end(), "type")
                                       : std::find_first_of(first, words.end(), kKeywords.begin(), kKeywords.end());
    const std::string text = fmt::to_string(fmt::join(first, end, " "));
    if (keyword == "name") option.name = text;
    if (keyword == "type") option.type = text;
    if (keyword == "min") option.least = to_number<int64_t>(text).value_or(option.least);
    if (keyword == "max") option.most = to_number<int64_t>(text).value_or(option.most);
    if (keyword == "var") option.choices.push_back(text);
    first = end;
    if (first == words.end()) break;
  }
  options_.push_back(std::move(option));
}

const EngineOptions::Option* EngineOptions::find(std::string_view name) const {
  const auto found =
      std::ranges::find_if(options_, [&](const Option& one) { return equal_ignoring_case(one.name, name); });
  return found == options_.end() ? nullptr : &*found;
}

std::string EngineOptions::Option::checked(const std::string& value) const {
  const auto one_of = [&](const std::vector<std::string_view>& names) {
    return std::string(names[parse_choice(value, names)]);
  };
  if (std::ranges::any_of(value, [](unsigned char c) { return std::iscntrl(c); }))
    throw InputError("it must be one line of text");
  if (type == "spin") return std::to_string(parse_number(value, least, most));
  if (type == "check") return one_of({"true", "false"});
  if (type == "combo") return one_of({choices.begin(), choices.end()});
  return type == "button" ? "" : value;
}

std::string EngineOptions::commands(const Settings& values, bool is_ucci) const {
  std::string lines;
  for (const auto& [name, value] : values) {
    in_context("option." + name, [&] {
      const Option* option = find(name);
      if (options_.empty()) throw InputError("the engine announces no options");
      if (option == nullptr)
        throw InputError("the engine announces only {}",
                         fmt::join(options_ | std::views::transform(&Option::name), ", "));
      const std::string text = option->checked(value);
      lines += fmt::format("setoption {}{}", is_ucci ? "" : "name ", option->name);
      lines += text.empty() ? "\n" : fmt::format("{} {}\n", is_ucci ? "" : " value", text);
    });
  }
  return lines;
}

}  // namespace starhop
