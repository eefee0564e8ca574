#pragma once

#include <cstdint>
#include <functional>
#include <vector>

namespace starhop {

// Jobs that start in order, on all the threads. With the long ones first, the short ones fill the gaps. A thread that
// finds no job left helps with whatever the others have shared out.
class JobList {
 public:
  void add(std::function<void()> job) { jobs_.push_back(std::move(job)); }
  // Calls play(0) to play(games - 1), in even groups of at most `at_once` that are each interleaved on one thread.
  void add_games(int64_t games, int at_once, std::function<void(int64_t)> play);

  // After an exception no more jobs start.
  void run() const;

 private:
  std::vector<std::function<void()>> jobs_;
};

}  // namespace starhop
