#pragma once

#include "search/chinese_checkers/placements.h"
#include "search/score.h"
#include "search/solution_file.h"

namespace starhop::checkers {

// The result of every position of a diamond under perfect play. It never changes, and threads share it.
//
// Its table has a row for each numbered placement of the seat to move, and a column for each image of the other seat's
// placements. An entry is one more than the plies until the game ends, which are odd if the mover wins. A draw is 0.
class Solution {
 public:
  static constexpr int kLongestWin = UINT8_MAX - 1;

  static void save(const Path& path, Rules rules, const Placements& placements, std::span<const char> table);

  // Throws InputError if the file is damaged.
  explicit Solution(const Path& path);

  Rules rules() const { return rules_; }
  // To the seat to move, in a position where nobody has won, `plies` after the root.
  Score score(const Position& position, int plies = 0) const;

 private:
  TensorFile file_;
  Rules rules_{};
  std::optional<Placements> placements_;
  std::string_view table_;
};

}  // namespace starhop::checkers
