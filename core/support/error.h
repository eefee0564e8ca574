#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <stdexcept>
#include <utility>

namespace starhop {

// Something the user gave is wrong: an argument, a setting or a file. Commands end with status 2.
struct InputError : std::runtime_error {
  template <class... Args>
  explicit InputError(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}

  void add_context(std::string_view place) { *this = InputError("{}: {}", place, what()); }
};

struct NewerFormat : InputError {
  NewerFormat(int found, int newest)
      : InputError("it has format version {} and this Starhop reads up to {}; update Starhop", found, newest) {}
};

// The job was sound but could not be done, as on a full disk. Commands end with status 1.
struct Failure : std::runtime_error {
  template <class... Args>
  explicit Failure(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

// Runs `work`, and puts `place` (a file, a line, an argument) before the message of any InputError.
template <class Work>
decltype(auto) in_context(std::string_view place, Work&& work) {
  try {
    return work();
  } catch (InputError& error) {
    error.add_context(place);
    throw;
  }
}

}  // namespace starhop
