#pragma once

#include <string>
#include <vector>

#include "core/config/options.h"

namespace starhop {

// The options that an outside engine announces.
class EngineOptions {
 public:
  // Takes note of a line of the form `option [name] NAME type TYPE ...`, and passes over any other.
  void read(std::string_view line);

  bool has(std::string_view name) const { return find(name) != nullptr; }

  // The lines that set these, in UCCI's form or the usual one. Throws InputError at a name that was not announced, or a
  // value that the announcement rules out.
  std::string commands(const Settings& values, bool is_ucci) const;

 private:
  struct Option {
    std::string name;
    std::string type;
    int64_t least = INT64_MIN;
    int64_t most = INT64_MAX;
    std::vector<std::string> choices;

    std::string checked(const std::string& value) const;
  };

  const Option* find(std::string_view name) const;

  std::vector<Option> options_;
};

}  // namespace starhop
