#pragma once

#include <string>

#include "search/network/feature_set.h"

namespace starhop {

// What a model learns from.
struct SampleSpec {
  enum class Kind : uint8_t {
    // The position after each move, as its mover sees it. At two seats it has just the mover's value.
    kAfterstates,
    // The position before each move, as its mover sees it, with a policy.
    kPositions,
  };

  Kind kind = Kind::kAfterstates;
  std::string features{kPlainFeatures};

  size_t values(int seats) const { return kind == Kind::kAfterstates && seats == 2 ? 1 : seats; }
};

}  // namespace starhop
