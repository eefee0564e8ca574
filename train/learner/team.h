#pragma once

#include <functional>
#include <memory>
#include <span>

#include "core/support/error.h"

namespace starhop {

// Thrown when another rank has gone.
struct TeamBroken : Failure {
  using Failure::Failure;
};

// One rank's line to the others of a run that torchrun started. Every rank must make the same calls on it in the same
// order. A run with one rank is a team of one, which opens no port. A call that waits for another rank may throw
// Interrupted.
class Team {
 public:
  Team() = default;
  // From torchrun's variables, if they are set.
  static Team join();
  // Another line to the same ranks, for another thread.
  Team branch(int number) const;

  int rank() const { return rank_; }
  int size() const { return size_; }
  bool leads() const { return rank_ == 0; }

  // In place, over all ranks.
  void sum(std::span<float> values) const;
  void sum(std::span<double> values) const;
  // Rank 0's answer.
  double agree_on(double value) const;
  std::string agree_on(const std::function<std::string()>& answer) const;

 private:
  struct Connection;

  int rank_ = 0;
  int size_ = 1;
  std::shared_ptr<Connection> connection_;
};

}  // namespace starhop
