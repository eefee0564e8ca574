#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace starhop {

// A thread that calls work() after each interval, until the thread is destroyed.
template <class Work>
std::jthread run_periodically(std::chrono::milliseconds interval, Work work) {
  return std::jthread([interval, work](const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any wake;
    while (!wake.wait_for(lock, stop, interval, [&] { return stop.stop_requested(); })) work();
  });
}

}  // namespace starhop
