#include "search/chinese_checkers/hand_evaluator.h"

namespace starhop::checkers {

// Stragglers cost the most, and the middle has the most to jump over.
constinit const HandEvaluator::Costs HandEvaluator::kCost = [] {
  Costs costs{};
  const auto add = [&](const Board& board) {
    for (int home = 0; home < kPoints; ++home) {
      for (const Cell cell : board.cells()) {
        const int distance = board.distance[home][cell];
        const Axial at = board.place[board.cell[board.turned[home][cell]]];
        const int sideways = std::max(2 * at.q + at.r, -2 * at.q - at.r);
        costs[board.side][home][cell] = static_cast<int16_t>(32 * distance + 2 * distance * distance + 3 * sideways);
      }
    }
  };
  add(kStar);
  for (int side = Diamond::kLeastSide; side <= Diamond::kLongestSide; ++side) add(Board::diamond({side, 1}));
  return costs;
}();

}  // namespace starhop::checkers
