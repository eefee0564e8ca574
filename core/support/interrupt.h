#pragma once

#include <atomic>
#include <exception>

namespace starhop {

// The signal that asked this process to save its work and end, or 0.
inline std::atomic<int> interrupting_signal = 0;

inline bool interrupted() { return interrupting_signal.load(std::memory_order_relaxed) != 0; }

// Unwinds work that cannot be finished in time. Whoever holds unsaved results catches it, saves, and throws it on.
struct Interrupted : std::exception {
  const char* what() const noexcept override { return "interrupted"; }
};

inline void throw_if_interrupted() {
  if (interrupted()) throw Interrupted();
}

// From now on Ctrl-C, SIGTERM and SIGHUP set `interrupting_signal` in place of ending the process.
void catch_interrupts();

}  // namespace starhop
