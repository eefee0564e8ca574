#pragma once

#include <mutex>
#include <thread>

#include "core/support/stopwatch.h"

namespace starhop {

// A stopwatch that stands still while the process is stopped, as by Ctrl-Z or a cluster's scheduler.
class RunningClock {
 public:
  RunningClock();
  double seconds();

 private:
  std::mutex mutex_;
  Stopwatch since_tick_;
  double seconds_ = 0;
  std::jthread ticker_;
};

}  // namespace starhop
