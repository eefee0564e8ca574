#pragma once

#include <yaml-cpp/yaml.h>

#include <string_view>

namespace starhop {

// `source` names the text in errors.
std::vector<YAML::Node> parse_yaml(std::string text, std::string_view source);

}  // namespace starhop
