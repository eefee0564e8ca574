#pragma once

#include <string_view>

#include "core/support/error.h"

namespace starhop {

// Returns the text, for parsing. The parser has no limit of its own, and a level costs it a hundred bytes.
inline std::string_view shallow_json(std::string_view text) {
  constexpr int kDeepest = 32;
  int depth = 0;
  bool in_string = false;
  for (size_t i = 0; i < text.size(); ++i) {
    const char letter = text[i];
    in_string ^= letter == '"';
    i += letter == '\\';
    if (in_string) continue;
    depth += (letter == '[' || letter == '{') - (letter == ']' || letter == '}');
    if (depth > kDeepest) throw InputError("its JSON is nested more than {} deep", kDeepest);
  }
  return text;
}

}  // namespace starhop
