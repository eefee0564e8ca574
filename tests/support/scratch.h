#pragma once

#include <gtest/gtest.h>
#include <unistd.h>

#include "core/support/files.h"

namespace starhop {

// A folder that lasts as long as this does.
class Scratch {
 public:
  Scratch() { create_directories(path_); }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() { remove_all(path_); }

  Path operator/(std::string_view name) const { return path_ / name; }

 private:
  Path path_ = Path(testing::TempDir()) / fmt::format("starhop-test-{}", getpid());
};

}  // namespace starhop
