#pragma once

#include <fmt/format.h>

#include <cstdio>

namespace starhop {

// Writes to stderr. Unlike fmt::print it does not throw, so a full or closed log never costs a job its work.
template <class... Args>
void write_log(fmt::format_string<Args...> format, Args&&... args) {
  std::fputs(fmt::format(format, std::forward<Args>(args)...).c_str(), stderr);
}

}  // namespace starhop
