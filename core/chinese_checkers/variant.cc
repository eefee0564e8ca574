#include "core/chinese_checkers/variant.h"

#include <memory>
#include <mutex>

namespace starhop::checkers {
namespace {

Destinations make_destinations(const Variant& variant, Wanted wanted, int home) {
  const Board& board = variant.board;
  std::array<uint64_t, kClasses> may_stop{};
  for (const Cell cell : board.cells())
    if (may_stop_anywhere(variant.rules) || is_on_way(home, cell)) may_stop[class_of(cell)] |= bit_of(cell);

  Destinations destinations;
  for (const Cell from : board.cells()) {
    const int distance = board.distance[home][from];
    const bool locked_in = variant.rules == Rules::kCcerl && distance <= kTargetDepth;
    const int farthest = wanted == Wanted::kNoRetreats ? distance : locked_in ? kTargetDepth : kLongestDistance;
    const auto allowed = [&](int parity) { return may_stop[parity] & variant.within[home][parity][farthest]; };
    destinations.jumps[from] = allowed(class_of(from)) & ~bit_of(from);
    for (int direction = 0; direction < kDirections; ++direction) {
      const Cell to = kSteps[from][direction].to;
      if (allowed(class_of(to)) & bit_of(to)) destinations.steps[from] |= 1 << direction;
    }
  }
  return destinations;
}

}  // namespace

const Variant& Variant::of(Rules rules) {
  static std::array<std::pair<std::once_flag, std::unique_ptr<const Variant>>, kRuleNames.size()> variants;
  auto& [once, variant] = variants[static_cast<int>(rules)];
  std::call_once(once, [&] { variant = std::make_unique<const Variant>(rules); });
  return *variant;
}

Variant::Variant(Rules chosen)
    : rules(chosen),
      draws_by_repetition(rules == Rules::kCcerl || is_diamond(rules)),
      board(is_diamond(rules) ? Board::diamond(Diamond::of(rules)) : kStar) {
  for (const Cell cell : board.cells()) {
    for (const int copy : {0, kClasses}) on_board[copy + class_of(cell)] |= bit_of(cell);
    if (board.point[cell] == opposite(0)) steps_of_full_target += board.distance[0][cell];
  }
  for (int home = 0; home < kPoints; ++home) {
    for (const Cell cell : board.cells())
      for (int distance = board.distance[home][cell]; distance <= kLongestDistance; ++distance)
        within[home][class_of(cell)][distance] |= bit_of(cell);
    for (const Wanted wanted : {Wanted::kAll, Wanted::kNoRetreats})
      destinations[static_cast<int>(wanted)][home] = make_destinations(*this, wanted, home);
  }
}

constexpr std::array<std::array<Move, 8>, kCells> kSteps = [] {
  std::array<std::array<Move, 8>, kCells> steps{};
  for (const Cell from : kStar.cell)
    for (int direction = 0; direction < kDirections; ++direction)
      steps[from][direction] = {from, kStar.neighbour(from, direction)};
  return steps;
}();

}  // namespace starhop::checkers
