#pragma once

#include <string>
#include <utility>
#include <vector>

namespace starhop {

// The names and results of fixed searches and short seeded trainings. A change that is not meant to alter how Starhop
// plays or learns leaves them all the same. Call it before anything has used LibTorch.
std::vector<std::pair<std::string, std::string>> signatures();

}  // namespace starhop
