#pragma once

#include "core/encoding.h"

namespace starhop {

// How one list of features becomes another.
struct FeatureDelta {
  FeatureList removed;
  FeatureList added;

  // It compares the lists place by place, so it is short if the features that stay keep their places.
  void set_to_difference(std::span<const Feature> before, std::span<const Feature> after);
};

// A delta of one feature each way.
struct FeatureSwap {
  Feature removed;
  Feature added;
};

// What an int16 network sees of a position. A network's file names its feature set, so one that has been released must
// never change. It has no state, and threads share it.
template <Game G>
class FeatureSet {
 public:
  virtual ~FeatureSet() = default;

  virtual std::string_view name() const = 0;
  // A multiple of plane_size().
  virtual int count(const BoardLayout& layout) const = 0;
  // At most FeatureList::kCapacity. The more there are, the smaller the weights must be.
  virtual int most_active(const BoardLayout& layout) const { return layout.pieces; }
  // Features that are a multiple of this apart learn part of their weights together.
  virtual int plane_size(const BoardLayout& layout) const { return layout.plane_size; }

  // With 2, a network sees a duel as each side does, through the same first layer. Then most_active() are always on.
  virtual int views() const { return 1; }
  // The features may come in several copies, each a plane, of which a position uses one.
  virtual int buckets() const { return 1; }
  virtual int bucket(const G& /*position*/, int /*viewer*/) const { return 0; }

  // Writes those that are on, and returns how many.
  virtual size_t list(const G& position, int viewer, Feature* features) const = 0;

  // The rest are for speed, and are as the mover sees things. `before` is its list from before the last move.
  virtual void delta_of_move(std::span<const Feature> before, const G& after, FeatureDelta& delta) const {
    FeatureList now;
    now.resize(list(after, after.last_mover(), now.data()));
    delta.set_to_difference(before, now);
  }

  // For a set in which every move swaps one feature for another: writes each move's, and returns true.
  virtual bool swaps_of_moves(const G& /*position*/, const G::MoveList& /*moves*/, FeatureSwap* /*swaps*/) const {
    return false;
  }
};

inline constexpr std::string_view kPlainFeatures = "plain";

// The game's observation: one feature for each piece.
template <Game G>
class PlainFeatures final : public FeatureSet<G> {
 public:
  std::string_view name() const override { return kPlainFeatures; }
  int count(const BoardLayout& layout) const override { return layout.planes * layout.plane_size; }

  size_t list(const G& position, int viewer, Feature* __restrict features) const override {
    return Encoding<G>::observe(position, viewer, features);
  }

  bool swaps_of_moves(const G& position, const G::MoveList& moves, FeatureSwap* __restrict swaps) const override {
    if (!Encoding<G>::kMovesOnePiece) return false;
    for (const auto move : moves) {
      const auto [from, to] = Encoding<G>::endpoints(position, move);
      *swaps++ = {static_cast<Feature>(from), static_cast<Feature>(to)};
    }
    return true;
  }
};

// A game's feature sets, as its traits list them.
template <Game G, std::derived_from<FeatureSet<G>>... Sets>
struct FeatureSetList {
  // Throws InputError if there is none of that name.
  static const FeatureSet<G>& find(std::string_view name) {
    static const std::tuple<Sets...> kSets;
    const std::array<const FeatureSet<G>*, sizeof...(Sets)> sets = {&std::get<Sets>(kSets)...};
    const std::array names = {std::get<Sets>(kSets).name()...};
    return *sets[parse_choice(name, names)];
  }
};

}  // namespace starhop
