#pragma once

#include <span>
#include <string>
#include <vector>

namespace starhop {

// One of the project's parsers, with what must hold of whatever it accepts.
struct Parser {
  std::string_view name;
  // Throws InputError for input that is refused. Any other exception is a fault.
  void (*check)(std::string_view input);
  // Input that is accepted, to start from.
  std::vector<std::string> examples;
};

std::span<const Parser> parsers();

}  // namespace starhop
