#pragma once

#include <fmt/chrono.h>

#include <fstream>

#include "core/support/files.h"
#include "core/support/text.h"

namespace starhop {

// What is said to and by one process. Several may add to one file, since each write is of whole lines.
class EngineLog {
 public:
  // With an empty path it keeps nothing. Throws InputError if the file cannot be written.
  explicit EngineLog(const Path& path) {
    if (path.empty()) return;
    file_.open(path, std::ios::app);
    if (!file_) throw InputError("{}: cannot write the engine's log", path);
  }

  void add(int process, char mark, std::string_view text) {
    if (!file_.is_open()) return;
    const auto now = std::chrono::floor<std::chrono::microseconds>(std::chrono::system_clock::now());
    for (const std::string_view line : split(text, "\r\n"))
      file_ << fmt::format("{:%T} {} {} {}\n", now, process, mark, line) << std::flush;
  }

 private:
  std::ofstream file_;
};

}  // namespace starhop
