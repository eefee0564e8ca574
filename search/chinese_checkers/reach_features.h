#pragma once

#include "core/chinese_checkers/encoding.h"
#include "core/chinese_checkers/moves.h"
#include "search/network/feature_set.h"

namespace starhop::checkers {

// The plain features, but each of the viewer's marbles also shows how far its best jump would take it. A marble with no
// jump forward stays in plane 0, and the others move to planes after the plain ones: one for each two steps gained.
class ReachFeatures final : public FeatureSet<Position> {
 public:
  std::string_view name() const override { return "reach"; }
  int count(const BoardLayout& layout) const override {
    if (layout.places() != kHoles) throw InputError("reach is for the star, not for {}", layout.rules);
    return (layout.planes + kJumpPlanes) * kHoles;
  }

  size_t list(const Position& position, int viewer, Feature* features) const override {
    const size_t count = Plain::observe(position, viewer, features);
    list_own(position, viewer, features + viewer * kMarbles);
    return count;
  }

  // A move changes none of the other seats' features.
  void delta_of_move(std::span<const Feature> before, const Position& after, FeatureDelta& delta) const override {
    std::array<Feature, kMarbles> own;
    list_own(after, after.last_mover(), own.data());
    size_t changed = 0;
    for (int slot = 0; slot < kMarbles; ++slot) {
      delta.removed[changed] = before[after.last_mover() * kMarbles + slot];
      delta.added[changed] = own[slot];
      changed += delta.removed[changed] != own[slot];
    }
    delta.removed.resize(changed);
    delta.added.resize(changed);
  }

 private:
  using Plain = Encoding<Position>;

  static constexpr int kJumpPlanes = 5;

  // By home point and cell: the cells of its class that are at least 1, 3, 5, 7 and 9 steps nearer the target.
  static constexpr auto kAhead = [] {
    std::array<std::array<std::array<uint64_t, kJumpPlanes>, kCells>, kPoints> ahead{};
    for (int home = 0; home < kPoints; ++home) {
      std::array<std::array<uint64_t, kLongestDistance + 1>, kClasses> within{};
      for (const Cell cell : kStar.cell)
        for (int most = kStar.distance[home][cell]; most <= kLongestDistance; ++most)
          within[class_of(cell)][most] |= bit_of(cell);
      for (const Cell cell : kStar.cell)
        for (int plane = 0; plane < kJumpPlanes && 2 * plane < kStar.distance[home][cell]; ++plane)
          ahead[home][cell][plane] = within[class_of(cell)][kStar.distance[home][cell] - 2 * plane - 1];
    }
    return ahead;
  }();

  static void list_own(const Position& position, int viewer, Feature* features) {
    const int home = position.home(viewer);
    const int last_plain_plane = Plain::planes(position.seats()) - 1;
    Reach reach;
    find_reach(position, viewer, reach);
    for (int slot = 0; slot < kMarbles; ++slot) {
      const Cell cell = position.marbles(viewer)[slot];
      int length = 0;
      for (const uint64_t cells : kAhead[home][cell]) length += (reach.jumps[slot] & cells) != 0;
      const int plane = length + (length > 0) * last_plain_plane;
      features[slot] = plane * kHoles + kStar.turned[home][cell];
    }
  }
};

}  // namespace starhop::checkers
