#include "core/support/interrupt.h"

#include <csignal>
#include <initializer_list>

namespace starhop {

void catch_interrupts() {
  const auto note = [](int number) { interrupting_signal = number; };
  for (const int number : {SIGINT, SIGTERM}) std::signal(number, note);
  if (std::signal(SIGHUP, note) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);  // nohup must keep working
  std::signal(SIGPIPE, [](int /*number*/) {});  // the log's reader may go; unlike SIG_IGN, children do not inherit this
  std::signal(SIGXFSZ, SIG_IGN);                // a quota then shows as a failed write, with a message
}

}  // namespace starhop
