#include "core/support/running_clock.h"

#include <algorithm>

namespace starhop {

// SIGSTOP cannot be caught, so a pause shows only as a tick that comes late.
RunningClock::RunningClock()
    : ticker_([this](const std::stop_token& stop) {
        for (; !stop.stop_requested(); seconds()) std::this_thread::sleep_for(std::chrono::milliseconds(20));
      }) {}

double RunningClock::seconds() {
  constexpr double kLongestTick = 0.25;
  const std::scoped_lock lock(mutex_);
  seconds_ += std::min(since_tick_.seconds(), kLongestTick);
  since_tick_.restart();
  return seconds_;
}

}  // namespace starhop
