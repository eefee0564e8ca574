#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace starhop {

// Counts different games by their fingerprints, at eight bytes a game.
class DistinctGames {
 public:
  void add(uint64_t fingerprint) { fingerprints_.push_back(fingerprint); }

  int64_t count() {
    std::ranges::sort(fingerprints_);
    fingerprints_.erase(std::ranges::unique(fingerprints_).begin(), fingerprints_.end());
    return std::ssize(fingerprints_);
  }

 private:
  std::vector<uint64_t> fingerprints_;
};

}  // namespace starhop
