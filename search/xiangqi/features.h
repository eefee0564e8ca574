#pragma once

#include "core/xiangqi/encoding.h"
#include "search/network/feature_set.h"

namespace starhop::xiangqi {

// The plain features as each side sees them, in one of several buckets.
template <class Buckets>
class BothSides final : public FeatureSet<Position> {
 public:
  std::string_view name() const override { return Buckets::kName; }
  int count(const BoardLayout& /*layout*/) const override { return Buckets::kCount * kInBucket; }
  int plane_size(const BoardLayout& layout) const override {
    return Buckets::kCount == 1 ? layout.plane_size : kInBucket;
  }
  int views() const override { return 2; }
  int buckets() const override { return Buckets::kCount; }
  int bucket(const Position& position, int viewer) const override { return Buckets::of(position, viewer); }

  size_t list(const Position& position, int viewer, Feature* __restrict features) const override {
    const Feature first = Buckets::of(position, viewer) * kInBucket;
    Plain::observe(position, viewer, features);
    for (Slot slot = 0; slot < kNoSlot; ++slot) features[slot] += first;
    return kNoSlot;
  }

 private:
  using Plain = Encoding<Position>;
  static constexpr int kInBucket = Plain::kPlanes * Plain::kPlaneSize;
};

struct OneBucket {
  static constexpr std::string_view kName = "both";
  static constexpr int kCount = 1;
  static int of(const Position& /*position*/, int /*viewer*/) { return 0; }
};

// By the file of the viewer's general.
struct GeneralBuckets {
  static constexpr std::string_view kName = "both-general";
  static constexpr int kCount = 3;
  static int of(const Position& position, int viewer) {
    return kBoard.file_number[seen_by(viewer, position.general(viewer))] - 3;
  }
};

// By whether the viewer has a chariot, and whether it has more than two horses and cannons.
struct MaterialBuckets {
  static constexpr std::string_view kName = "both-material";
  static constexpr int kCount = 4;
  static int of(const Position& position, int viewer) {
    const auto left = [&](Kind kind) {
      const Slot first = viewer * kSlotsOfSide + kFirstSlot[kind];
      return (position.square_of(first) != kNoSquare) + (position.square_of(first + 1) != kNoSquare);
    };
    return 2 * (left(kChariot) > 0) + (left(kHorse) + left(kCannon) > 2);
  }
};

}  // namespace starhop::xiangqi
