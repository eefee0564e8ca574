#pragma once

#include "search/network/network.h"

namespace starhop {

// Positions to learn from, packed as rows: the active inputs, then a Score for each output.
using Samples = std::vector<uint16_t>;

inline size_t sample_length(const NetworkShape& shape) { return shape.active + shape.outputs(); }

}  // namespace starhop
