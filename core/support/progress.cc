#include "core/support/progress.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>

#include "core/support/log.h"

namespace starhop {
namespace {

// The terminal clips the line in place of wrapping it, so a narrow window does not scroll.
constexpr std::string_view kBeginLine = "\r\x1b[K\x1b[?7l";
constexpr std::string_view kEndLine = "\x1b[?7h";

}  // namespace

Progress::Progress() : on_terminal_(isatty(STDERR_FILENO) != 0), interval_(on_terminal_ ? 0.2 : 10) {}

void Progress::show(double fraction, std::string_view detail, double seconds_left) {
  constexpr int kBarLength = 12;
  const int percent = static_cast<int>(100 * std::clamp(fraction, 0.0, 1.0));
  const auto left = std::lround(std::max(seconds_left, 0.0));
  const std::string line =
      fmt::format("[{:<{}}] {:3}% {}:{:02} left | {}", std::string(percent * kBarLength / 100, '='), kBarLength,
                  percent, left / 60, left % 60, detail);
  on_terminal_ ? write_log("{}{}{}", kBeginLine, line, kEndLine) : write_log("{}\n", line);
  drawn_ = on_terminal_;
  since_shown_.restart();
}

void Progress::show_games(int64_t done, int64_t total, int64_t before) {
  if (!due()) return;
  const double rate = static_cast<double>(std::max<int64_t>(done - before, 1)) / since_start_.seconds();
  show(static_cast<double>(done) / static_cast<double>(total),
       fmt::format("{} of {} games | {} games/s", done, total, abbreviate(rate)),
       static_cast<double>(total - done) / rate);
}

void Progress::clear() {
  if (drawn_) write_log("{}{}", kBeginLine, kEndLine);
  drawn_ = false;
}

std::string abbreviate(double number) {
  for (const std::string_view suffix : {"", "k", "M"}) {
    if (number < 999.5) return fmt::format("{:.3g}{}", number, suffix);
    number /= 1000;
  }
  return fmt::format("{:.3g}G", number);
}

}  // namespace starhop
