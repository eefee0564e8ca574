#pragma once

#include <functional>
#include <memory>
#include <span>

#include "core/support/error.h"

namespace starhop {

// Thrown when another rank has gone.
struct RankLost : Failure {
  using Failure::Failure;
};

// The ranks of a run that torchrun started. Every rank must make the same calls on it in the same order. A group of one
// opens no port. A call that waits for another rank may throw Interrupted.
class ProcessGroup {
 public:
  ProcessGroup() = default;
  // From torchrun's variables, if they are set.
  static ProcessGroup join();
  // Another group of the same ranks, for another thread.
  ProcessGroup branch(int number) const;

  int rank() const { return rank_; }
  int size() const { return size_; }
  bool is_root() const { return rank_ == 0; }

  // Sums in place, over all ranks.
  void all_reduce(std::span<float> values) const;
  void all_reduce(std::span<double> values) const;
  // Rank 0's answer.
  double broadcast(double value) const;
  std::string broadcast(const std::function<std::string()>& answer) const;

 private:
  struct Connection;

  int rank_ = 0;
  int size_ = 1;
  std::shared_ptr<Connection> connection_;
};

}  // namespace starhop
