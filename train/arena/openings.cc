#include "train/arena/openings.h"

#include <nlohmann/json.hpp>

#include "core/support/json_depth.h"

namespace starhop {

WrittenOpening WrittenOpening::parse(std::string_view line) {
  if (!line.starts_with('{')) return {std::string(line)};
  auto json = nlohmann::json::parse(shallow_json(line), nullptr, false);
  if (json.is_discarded()) throw InputError("not valid JSON; write one object a line");
  const auto text = [&](const char* key) {
    if (json[key].is_string()) return json[key].get<std::string>();
    if (!json[key].is_number()) throw InputError("it needs {}", quote(key));
    return fmt::to_string(json[key].get<double>());
  };
  const int ply =
      json["ply"].is_null() ? 0 : in_context("ply", [&] { return parse_number(text("ply"), 0, kLatestStartPly); });
  return {fmt::format("{} {}", text("cells"), text("player")), ply};
}

}  // namespace starhop
