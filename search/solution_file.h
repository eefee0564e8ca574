#pragma once

#include "search/network/tensor_file.h"

namespace starhop {

// What `starhop solve` writes (docs/solving.md).
inline constexpr std::string_view kSolutionFormat = "starhop-solution";

inline bool is_solution_file(const Path& path) {
  return TensorFile::header_of(path).note_or("format", "") == kSolutionFormat;
}

}  // namespace starhop
