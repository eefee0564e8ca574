#pragma once

#include <string>
#include <string_view>

#include "core/support/stopwatch.h"

namespace starhop {

// A progress bar on stderr. On a terminal it is redrawn in place; in a log it is a line every ten seconds.
class Progress {
 public:
  Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { clear(); }

  // Whether it is time to call show() again.
  bool due() const { return since_shown_.seconds() >= interval_; }
  void show(double fraction, std::string_view detail, double seconds_left);
  // Shows if due. For a job of `total` games, of which `before` were played by an earlier process.
  void show_games(int64_t done, int64_t total, int64_t before = 0);
  // Makes way for other output.
  void clear();

 private:
  bool on_terminal_;
  double interval_;
  bool drawn_ = false;
  Stopwatch since_start_;
  Stopwatch since_shown_;
};

// 1234567 as "1.23M".
std::string abbreviate(double number);

}  // namespace starhop
