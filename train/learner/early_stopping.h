#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

namespace starhop {

// Watches the validation loss after each pass over a dataset. When that stops falling the learning rate is cut, and
// when cuts no longer help, more passes would only overfit.
struct EarlyStopping {
  static constexpr int kMostCuts = 3;

  double least_loss = std::numeric_limits<double>::max();
  int passes = 0;
  int last_change = 0;  // the pass of the least loss or of the last cut
  int cuts = 0;

  // Returns whether this loss is the least so far.
  bool observe(int pass, double loss) {
    passes = pass;
    if (loss < least_loss) {
      least_loss = loss;
      last_change = pass;
      return true;
    }
    // Gains come more slowly as a run goes on, and noise hides them for longer.
    const int patience = std::max(3, last_change / 4);
    if (pass - last_change >= patience) {
      ++cuts;
      last_change = pass;
    }
    return false;
  }

  double rate_factor() const { return std::pow(0.3, cuts); }
  bool has_stopped() const { return cuts >= kMostCuts; }
};

}  // namespace starhop
