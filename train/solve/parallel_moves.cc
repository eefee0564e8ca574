#include "train/solve/parallel_moves.h"

#include <bitset>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "train/solve/parallel_moves.cc"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace starhop::checkers::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// Lanes, in registers.
class Bits {
 public:
  HWY_INLINE Bits() {
    for (Vector& part : parts_) part = hn::Zero(kTag);
  }
  HWY_INLINE explicit Bits(const Lanes& lanes) {
    for (size_t i = 0; i < kParts; ++i) parts_[i] = hn::Load(kTag, &lanes.words[i * kWidth]);
  }

  HWY_INLINE void store(Lanes& lanes) const {
    for (size_t i = 0; i < kParts; ++i) hn::Store(parts_[i], kTag, &lanes.words[i * kWidth]);
  }

  HWY_INLINE bool any() const {
    Vector all = parts_[0];
    for (size_t i = 1; i < kParts; ++i) all = hn::Or(all, parts_[i]);
    return !hn::AllBits0(kTag, all);
  }

  HWY_INLINE Bits operator&(Bits other) const {
    for (size_t i = 0; i < kParts; ++i) other.parts_[i] = hn::And(other.parts_[i], parts_[i]);
    return other;
  }
  HWY_INLINE Bits operator|(Bits other) const {
    for (size_t i = 0; i < kParts; ++i) other.parts_[i] = hn::Or(other.parts_[i], parts_[i]);
    return other;
  }
  HWY_INLINE Bits without(Bits other) const {
    for (size_t i = 0; i < kParts; ++i) other.parts_[i] = hn::AndNot(other.parts_[i], parts_[i]);
    return other;
  }

 private:
  using Tag = hn::CappedTag<uint64_t, 8>;
  using Vector = hn::Vec<Tag>;
  static constexpr Tag kTag{};
  static constexpr size_t kWidth = hn::MaxLanes(kTag);
  static constexpr size_t kParts = Lanes::kWords / kWidth;

  Vector parts_[kParts];
};

using HoleSet = std::bitset<Placements::kMostHoles>;

// Calls land(hole, lanes) as the marble's chains of jumps reach a hole in more lanes.
template <class Land>
HWY_INLINE void flood(const MoveQuery& query, const HoleSet& own, const Lanes* others, int origin, Bits lanes,
                      Land land) {
  std::array<Lanes, Placements::kMostHoles> reached;
  HoleSet is_reached;
  HoleSet is_queued;
  StackList<uint8_t, Placements::kMostHoles> queue;
  lanes.store(reached[origin]);
  queue.push_back(origin);

  while (!queue.empty()) {
    const int at = queue.pop_back();
    is_queued[at] = false;
    const Bits from(reached[at]);
    for (const auto [over, to] : query.links[at].jumps) {
      if (own[to]) continue;
      const Bits before = is_reached[to] ? Bits(reached[to]) : Bits();
      const Bits news = (own[over] ? from : from & Bits(others[over])).without(before | Bits(others[to]));
      if (!news.any()) continue;
      (before | news).store(reached[to]);
      land(to, news);
      if (!is_queued[to]) queue.push_back(to);
      is_reached[to] = is_queued[to] = true;
    }
  }
}

void find_lanes(const MoveQuery& query, size_t block, const Lanes* others, Lanes& lanes) {
  const Bits open(lanes);
  if (!open.any()) return;
  HoleSet own;
  for (const uint8_t hole : query.own) own[hole] = true;

  // Steps go first, since they are cheap and leave fewer lanes to flood.
  Bits left = open;
  Bits stuck = open;
  for (size_t slot = 0; slot < query.own.size(); ++slot) {
    for (const uint8_t to : query.links[query.own[slot]].steps) {
      if (own[to]) continue;
      left = left.without(Bits(query.wanted[slot][to][block]));
      stuck = stuck & Bits(others[to]);
    }
  }
  for (size_t slot = 0; slot < query.own.size() && left.any(); ++slot) {
    flood(query, own, others, query.own[slot], left, [&](int to, Bits landed) HWY_ATTR {
      left = left.without(landed & Bits(query.wanted[slot][to][block]));
      stuck = stuck.without(landed);
    });
  }
  if (stuck.any()) left = left.without(stuck & Bits(query.wanted_pass[block]));
  open.without(left).store(lanes);
}

}  // namespace
}  // namespace starhop::checkers::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starhop::checkers {

HWY_EXPORT(find_lanes);

Lanes find_wanted_moves(const MoveQuery& query, size_t block, const Lanes* others, const Lanes& open) {
  Lanes lanes = open;
  HWY_DYNAMIC_DISPATCH(find_lanes)(query, block, others, lanes);
  return lanes;
}

}  // namespace starhop::checkers
#endif
