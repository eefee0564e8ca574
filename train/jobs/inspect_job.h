#pragma once

#include <nlohmann/json.hpp>

#include "core/support/files.h"

namespace starhop {

struct Inspection {
  nlohmann::json json;
  std::string text;
  std::string fault;  // what is wrong with something that could still be described
};

// Verifies and describes a dataset, a tournament, a network, a sweep, or one or more runs.
struct InspectJob {
  std::vector<std::string> paths;
  Path page;             // that draws runs together
  std::string game;      // that a dataset must hold, if any
  bool partial = false;  // it is no fault if a dataset lacks games
  int threads = 0;

  Inspection run() const;
};

}  // namespace starhop
