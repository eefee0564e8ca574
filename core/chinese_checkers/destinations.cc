#include "core/chinese_checkers/destinations.h"

namespace starhop::checkers {
namespace {

constexpr DistanceMasks make_distance_masks() {
  DistanceMasks within{};
  for (int home = 0; home < kPoints; ++home)
    for (const Cell cell : kBoard.cell)
      for (int distance = kBoard.distance[home][cell]; distance <= kLongestDistance; ++distance)
        within[home][class_of(cell)][distance] |= bit_of(cell);
  return within;
}

constexpr Destinations make_destinations(Rules rules, Wanted wanted, int home, const DistanceMasks& within) {
  std::array<uint64_t, kClasses> may_stop{};
  for (const Cell cell : kBoard.cell)
    if (may_stop_anywhere(rules) || is_on_way(home, cell)) may_stop[class_of(cell)] |= bit_of(cell);
  Destinations destinations;
  for (const Cell from : kBoard.cell) {
    const int distance = kBoard.distance[home][from];
    const bool locked_in = rules == Rules::kCcerl && distance <= kTargetDepth;
    const int farthest = wanted == Wanted::kNoRetreats ? distance : locked_in ? kTargetDepth : kLongestDistance;
    const auto allowed = [&](int parity) { return may_stop[parity] & within[home][parity][farthest]; };
    destinations.jumps[from] = allowed(class_of(from)) & ~bit_of(from);
    for (int direction = 0; direction < kDirections; ++direction) {
      const Cell to = kBoard.neighbour(from, direction);
      if (allowed(class_of(to)) & bit_of(to)) destinations.steps[from] |= 1 << direction;
    }
  }
  return destinations;
}

}  // namespace

constexpr DistanceMasks kWithin = make_distance_masks();

constexpr DestinationTables kDestinations = [] {
  DestinationTables tables{};
  for (const Rules rules : {Rules::kStandard, Rules::kHouse, Rules::kCcerl, Rules::kLongJump})
    for (const Wanted wanted : {Wanted::kAll, Wanted::kNoRetreats})
      for (int home = 0; home < kPoints; ++home)
        tables[static_cast<int>(rules)][static_cast<int>(wanted)][home] =
            make_destinations(rules, wanted, home, kWithin);
  return tables;
}();

constexpr std::array<std::array<Move, 8>, kCells> kSteps = [] {
  std::array<std::array<Move, 8>, kCells> steps{};
  for (const Cell from : kBoard.cell)
    for (int direction = 0; direction < kDirections; ++direction)
      steps[from][direction] = {from, kBoard.neighbour(from, direction)};
  return steps;
}();

}  // namespace starhop::checkers
