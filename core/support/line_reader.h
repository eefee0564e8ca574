#pragma once

#include <fstream>
#include <memory>
#include <optional>

#include "core/support/files.h"

namespace starhop {

// The lines of a UTF-8 text file that are not blank, without the space around them, in constant memory.
class LineReader {
 public:
  static constexpr uint64_t kLongestLine = 16 * kMebibyte;

  explicit LineReader(Path path);

  // Good until the next call. Throws InputError at a line that is too long or is not text.
  std::optional<std::string_view> next();
  // FILE:LINE of the last one.
  std::string place() const { return fmt::format("{}:{}", path_, number_); }

 private:
  Path path_;
  std::ifstream file_;
  std::unique_ptr<char[]> buffer_ = std::make_unique_for_overwrite<char[]>(kLongestLine);
  int64_t number_ = 0;
};

}  // namespace starhop
