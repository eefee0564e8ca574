#include "train/dataset/json_game.h"

#include <cmath>
#include <nlohmann/json.hpp>

#include "core/support/json_depth.h"

namespace starhop {
namespace {

using Json = nlohmann::json;

template <class T>
void write(std::string& line, const T& value) {
  if constexpr (std::same_as<T, Ending>) {
    write(line, std::string(name_of(value)));
  } else if constexpr (std::same_as<T, std::string>) {
    line += Json(value).dump();
  } else if constexpr (std::integral<T>) {
    line += std::is_signed_v<T> && value == std::numeric_limits<T>::min() ? "null" : fmt::format_int(value).c_str();
  } else {
    line += '[';
    for (const auto& item : value) {
      if (&item != value.data()) line += ',';
      write(line, item);
    }
    line += ']';
  }
}

template <class T>
T read(const Json& json) {
  const auto require = [&](bool holds, std::string_view wanted) {
    if (!holds)
      throw InputError("found {} where {} is needed", json.is_primitive() ? quote(json.dump()) : json.type_name(),
                       wanted);
  };
  if constexpr (std::same_as<T, Ending>) {
    return static_cast<Ending>(parse_choice(read<std::string>(json), kEndingNames));
  } else if constexpr (std::same_as<T, std::string>) {
    require(json.is_string(), "a string");
    return json.get<std::string>();
  } else if constexpr (std::same_as<T, bool>) {
    // pandas writes a column of them that has nulls as 0.0 and 1.0.
    require(json.is_boolean() || json == 0 || json == 1, "true or false");
    return json == true || json == 1;
  } else if constexpr (std::integral<T>) {
    if (json.is_null()) return std::numeric_limits<T>::min();
    // pandas writes the whole numbers of a column that has nulls as 6.0.
    const double number = json.is_number() ? json.get<double>() : NAN;
    const bool is_whole = json.is_number_integer() || (std::trunc(number) == number && std::abs(number) < 0x1p53);
    const bool fits = json.is_number_unsigned() ? std::in_range<T>(json.get<uint64_t>())
                                                : is_whole && std::in_range<T>(json.get<int64_t>());
    if (!fits) require(false, fmt::format("a whole number of {} bits", 8 * sizeof(T)));
    return json.get<T>();
  } else {
    require(json.is_array(), "a list");
    T items;
    items.reserve(json.size());
    for (const Json& item : json) items.push_back(read<typename T::value_type>(item));
    return items;
  }
}

Json parse_object(std::string_view line) try {
  Json json = Json::parse(shallow_json(line));
  if (!json.is_object()) throw InputError("a line must be one JSON object, not {}", json.type_name());
  return json;
} catch (const Json::exception& error) {
  throw InputError("not valid JSON: {}", std::string_view(error.what()).substr(0, 200));
}

}  // namespace

std::string json_line(std::string_view game, const GameRecord& record, const MoveTexts& texts) {
  std::string line = fmt::format(R"({{"game":"{}")", game);
  GameRecord::for_each_field([&](std::string_view name, auto field) {
    const bool is_optional =
        name == "tags" || name == "seat_values" || name.starts_with("candidate") || GameRecord::is_later_field(name);
    if (is_optional && record.*field == GameRecord{}.*field) return;
    line += fmt::format(R"(,"{}":)", name);
    if (name == "moves") return write(line, texts.moves);
    if (name == "candidate_moves") return write(line, texts.candidates);
    write(line, record.*field);
  });
  if (!texts.marks.empty()) {
    line += R"(,"marks":)";
    write(line, texts.marks);
  }
  if (!record.legacy_values) line += R"(,"legacy_values":false)";
  return line + "}\n";
}

WrittenGame parse_json_game(std::string_view line) {
  Json json = parse_object(line);
  if (!json.contains("moves")) throw InputError(R"(it has no "moves")");
  WrittenGame written{.record = {.legacy_values = true}, .has_index = json.contains("index")};
  const auto take = [&]<class T>(const char* name, T& variable) {
    const auto found = json.find(name);
    if (found == json.end()) return;
    if (!found->is_null()) variable = in_context(name, [&] { return read<T>(*found); });
    json.erase(found);
  };
  take("game", written.game);
  take("seats", written.seats);
  take("legacy_values", written.record.legacy_values);
  take("marks", written.texts.marks);  // they follow from the scores
  take("moves", written.texts.moves);
  take("candidate_moves", written.texts.candidates);
  GameRecord::for_each_field([&](const char* name, auto field) { take(name, written.record.*field); });
  for (const auto& [key, value] : json.items()) written.unknown_keys.push_back(key);
  return written;
}

}  // namespace starhop
