// Move generation. Each marble has a 64-bit lane, and the jumps of all ten are flood-filled together. On a
// diamond the spare lanes hold kNoCell, which has no destinations.
#include "core/chinese_checkers/moves.h"

#include <bit>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/chinese_checkers/moves.cc"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace starhop::checkers::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Words = hn::CappedTag<uint64_t, 8>;
using Vector = hn::Vec<Words>;
constexpr Words kWords;
constexpr int kLanes = hn::MaxLanes(kWords);
constexpr int kVectors = (kMarbles + kLanes - 1) / kLanes;

// The shift that is a jump up each axis.
constexpr std::array<int, kAxes> kStride = {1, 8, 7};

template <class WordOf>
constexpr ClassWords for_each_class(WordOf word_of) {
  ClassWords words{};
  for (int i = 0; i < 2 * kClasses; ++i) words[i] = word_of(Axial{i & 1, (i >> 1) & 1});
  return words;
}

// The words of the four classes, in registers.
class ByClass {
 public:
  template <class Make>
  HWY_INLINE explicit ByClass(Make make) {
    for (int part = 0; part < kParts; ++part) parts_[part] = make(part * kLanes);
  }

  HWY_INLINE Vector operator[](Vector classes) const {
    const auto indices = hn::IndicesFromVec(kWords, classes);
    if constexpr (kParts == 1) return hn::TableLookupLanes(parts_[0], indices);
    return hn::TwoTablesLookupLanes(kWords, parts_[0], parts_[kParts - 1], indices);
  }

 private:
  static constexpr int kParts = (kClasses + kLanes - 1) / kLanes;
  Vector parts_[kParts];
};

// Word by word, since a wider load would have to wait for the stores of the last move.
HWY_INLINE Vector load_classes(const uint64_t* words) {
  Vector loaded = hn::Set(kWords, words[0]);
  for (int i = 1; i < std::min(kLanes, kClasses); ++i)
    loaded = hn::IfThenElse(hn::FirstN(kWords, i), loaded, hn::Set(kWords, words[i]));
  return loaded;
}

// For each class, the cells whose neighbour up the axis is one of these.
template <int kAxis>
HWY_INLINE ByClass next_below(const ByClass& cells) {
  static constexpr Axial kUp = kDirection[2 * kAxis];
  static constexpr ClassWords kNeighbourClass = for_each_class([](Axial at) { return (at + kUp).parity(); });
  // One too many, because a neighbour's bit can be one lower.
  static constexpr ClassWords kShift = for_each_class([](Axial at) { return (at + kUp).bit() - at.bit() + 1; });
  return ByClass([&](int first) HWY_ATTR {
    const Vector neighbours = cells[hn::LoadU(kWords, &kNeighbourClass[first])];
    return hn::Shr(hn::ShiftLeft<1>(neighbours), hn::LoadU(kWords, &kShift[first]));
  });
}

// What the marbles of one vector see, each in its own class.
struct Surroundings {
  Vector above[kAxes];
  Vector empty;

  template <int kAxis>
  HWY_INLINE Vector jump_along(Vector from) const {
    constexpr int kShift = kStride[kAxis];
    return hn::OrAnd(hn::ShiftLeft<kShift>(hn::And(from, above[kAxis])), hn::ShiftRight<kShift>(from), above[kAxis]);
  }

  HWY_INLINE Vector jump(Vector from) const {
    return hn::And(hn::Or3(jump_along<0>(from), jump_along<1>(from), jump_along<2>(from)), empty);
  }

  // The two direction bits of an axis, set where the neighbour holds a marble.
  template <int kAxis>
  HWY_INLINE Vector blocked_along(Vector to_top_bit) const {
    const Vector around = hn::Shl(above[kAxis], to_top_bit);
    const Vector up = hn::And(hn::ShiftRight<63 - 2 * kAxis>(around), hn::Set(kWords, 1 << (2 * kAxis)));
    return hn::OrAnd(up, hn::ShiftRight<62 - kStride[kAxis] - 2 * kAxis>(around), hn::Set(kWords, 2 << (2 * kAxis)));
  }
};

// The long jumps along one axis that are open to the marbles of one vector.
template <int kAxis>
class LongJumpsAlong {
 public:
  // A marble has left its origin, so that is among the `empty` cells and not the `occupied` ones.
  HWY_INLINE LongJumpsAlong(Vector marble_above, Vector gap_above, Vector occupied, Vector empty) {
    // A stride is two holes, from one cell of the class to the next. These hold at the cell where it begins.
    const Vector clear_stride = hn::And(gap_above, ahead(empty, 1));
    const Vector over_marble = hn::And(marble_above, ahead(empty, 1));
    const Vector onto_marble = hn::And(gap_above, ahead(occupied, 1));

    Vector clear = hn::Not(hn::Zero(kWords));  // for so many strides
    HWY_UNROLL(kLongest / 2)
    for (int strides = 0; strides < kLongest / 2; ++strides) {
      const Vector run_up = hn::And(empty, clear);
      lower_ends_[2 * strides] = hn::And(run_up, hn::And(ahead(over_marble, strides), ahead(clear, strides + 1)));
      clear = hn::And(clear, ahead(clear_stride, strides));
      lower_ends_[2 * strides + 1] = hn::And(run_up, hn::And(ahead(onto_marble, strides), ahead(clear, strides + 1)));
    }
  }

  HWY_INLINE Vector jump(Vector from) const {
    Vector landed = hn::Zero(kWords);
    HWY_UNROLL(kLongest)
    for (int strides = 1; strides <= kLongest; ++strides) {
      const Vector lower_ends = lower_ends_[strides - 1];
      landed = hn::Or3(landed, hn::ShiftLeftSame(hn::And(from, lower_ends), strides * kStride[kAxis]),
                       hn::And(ahead(from, strides), lower_ends));
    }
    return landed;
  }

 private:
  static constexpr int kLongest = 6;  // in strides, on a line of 13 holes

  static HWY_INLINE Vector ahead(Vector cells, int strides) {
    return hn::ShiftRightSame(cells, strides * kStride[kAxis]);
  }

  Vector lower_ends_[kLongest];  // of the jumps of each length
};

// Where the marbles could go if they might stop anywhere, and which of those places they may take.
class Flood {
 public:
  HWY_INLINE Flood(const Position& position, int seat) : marbles_(position.slots(seat)) {
    if (position.rules() == Rules::kCcerl || position.rules() == Rules::kLongJump) [[unlikely]] {
      fill_by_other_rules(position, seat);
    } else {
      fill<Rules::kStandard>(position, seat);
    }
  }

  HWY_INLINE uint64_t jumps(int slot, const Destinations& allowed) const {
    return landings_[slot] & allowed.jumps[marbles_[slot]];
  }
  HWY_INLINE uint8_t steps(int slot, const Destinations& allowed) const {
    return ~blocked_[slot] & allowed.steps[marbles_[slot]];
  }

 private:
  HWY_NOINLINE void fill_by_other_rules(const Position& position, int seat) {
    position.rules() == Rules::kCcerl ? fill<Rules::kCcerl>(position, seat) : fill<Rules::kLongJump>(position, seat);
  }

  template <Rules kRules>
  HWY_INLINE void fill(const Position& position, int seat) {
    constexpr bool kTargetLocks = kRules == Rules::kCcerl;
    const uint64_t* words = position.occupied().data();
    const ByClass occupied([&](int first) HWY_ATTR { return load_classes(words + first); });
    const ByClass empty([&](int first) HWY_ATTR {
      return hn::AndNot(load_classes(words + first), hn::LoadU(kWords, &position.variant().on_board[first]));
    });
    const ByClass above[kAxes] = {next_below<0>(occupied), next_below<1>(occupied), next_below<2>(occupied)};

    Surroundings sees[kVectors];
    Vector reached[kVectors];
    Vector target[kVectors];
    HWY_UNROLL(kVectors)
    for (int i = 0; i < kVectors; ++i) {
      const Vector cells = hn::PromoteTo(kWords, hn::LoadU(hn::Rebind<Cell, Words>(), &marbles_[i * kLanes]));
      const Vector classes = hn::ShiftRight<6>(cells);
      const Vector to_top_bit = hn::AndNot(cells, hn::Set(kWords, 63));
      sees[i] = {{above[0][classes], above[1][classes], above[2][classes]}, empty[classes]};
      reached[i] = hn::Shr(hn::Set(kWords, uint64_t{1} << 63), to_top_bit);
      hn::Store(hn::Or3(sees[i].blocked_along<0>(to_top_bit), sees[i].blocked_along<1>(to_top_bit),
                        sees[i].blocked_along<2>(to_top_bit)),
                kWords, &blocked_[i * kLanes]);
      if constexpr (kTargetLocks) target[i] = target_of(position, seat)[classes];
      if constexpr (kRules == Rules::kLongJump) {
        const Vector others = hn::AndNot(reached[i], occupied[classes]);
        const Vector vacated = hn::Or(reached[i], sees[i].empty);
        const LongJumpsAlong<0> first(sees[i].above[0], next_below<0>(empty)[classes], others, vacated);
        const LongJumpsAlong<1> second(sees[i].above[1], next_below<1>(empty)[classes], others, vacated);
        const LongJumpsAlong<2> third(sees[i].above[2], next_below<2>(empty)[classes], others, vacated);
        for (Vector news = reached[i]; !hn::AllBits0(kWords, news);) {
          news = hn::AndNot(reached[i], hn::Or3(first.jump(news), second.jump(news), third.jump(news)));
          reached[i] = hn::Or(reached[i], news);
        }
      }
    }

    const auto spread = [&]() HWY_ATTR {
      Vector news = hn::Zero(kWords);
      HWY_UNROLL(kVectors)
      for (int i = 0; i < kVectors; ++i) {
        Vector landed;
        if constexpr (kTargetLocks) {
          landed = hn::OrAnd(sees[i].jump(hn::AndNot(target[i], reached[i])), sees[i].jump(reached[i]), target[i]);
        } else {
          landed = sees[i].jump(reached[i]);
        }
        news = hn::Or(news, hn::AndNot(reached[i], landed));
        reached[i] = hn::Or(reached[i], landed);
      }
      return news;
    };
    // Most fills take a few rounds, and a round costs less than a mispredicted branch.
    if constexpr (kRules != Rules::kLongJump) {
      spread();
      spread();
      while (!hn::AllBits0(kWords, spread())) {
      }
    }
    HWY_UNROLL(kVectors)
    for (int i = 0; i < kVectors; ++i) hn::Store(reached[i], kWords, &landings_[i * kLanes]);
  }

  static ByClass target_of(const Position& position, int seat) {
    const auto& within = position.variant().within[position.home(seat)];
    const ClassWords words = for_each_class([&](Axial corner) { return within[corner.parity()][kTargetDepth]; });
    return ByClass([&](int first) HWY_ATTR { return hn::LoadU(kWords, &words[first]); });
  }

  const Position::Marbles& marbles_;
  HWY_ALIGN uint64_t landings_[kVectors * kLanes];
  HWY_ALIGN uint64_t blocked_[kVectors * kLanes];
};

HWY_INLINE const Destinations& destinations(const Position& position, int seat, Wanted wanted) {
  return position.variant().destinations[static_cast<int>(wanted)][position.home(seat)];
}

// Writes a marble's moves from `out` on, with some rubbish after them, and returns their end.
HWY_INLINE Move* write_moves(Cell from, uint8_t steps, uint64_t jumps, Move* out) {
  const hn::FixedTag<uint16_t, 8> pairs;
  const auto all_steps = hn::LoadU(pairs, reinterpret_cast<const uint16_t*>(kSteps[from].data()));
  hn::StoreU(hn::BitCast(hn::Repartition<uint8_t, decltype(pairs)>(), hn::CompressBits(all_steps, &steps)),
             hn::Repartition<uint8_t, decltype(pairs)>(), &out->from);
  out += std::popcount(steps);

  // Writing a few moves whether they exist or not spares most marbles an unpredictable branch.
  Move* const end = out + std::popcount(jumps);
  const int to_first_cell = std::bit_cast<uint16_t>(Move{from, static_cast<Cell>(from & ~63)});
  constexpr uint64_t kNoHole = uint64_t{1} << 63;
  do {
    HWY_UNROLL(3)
    for (int i = 0; i < 3; ++i, jumps &= jumps - 1) {
      const auto move = static_cast<uint16_t>(to_first_cell + 256 * std::countr_zero(jumps | kNoHole));
      std::memcpy(out++, &move, sizeof move);
    }
  } while (jumps != 0);
  return end;
}

void list_moves(const Position& position, Wanted wanted, Position::MoveList& moves) {
  const int seat = position.to_move();
  const Flood flood(position, seat);
  const Destinations& allowed = destinations(position, seat, wanted);
  Move* out = moves.data();
  for (int slot = 0; slot < kMarbles; ++slot)
    out = write_moves(position.slots(seat)[slot], flood.steps(slot, allowed), flood.jumps(slot, allowed), out);
  moves.resize(out - moves.data());
}

int count_moves(const Position& position) {
  const Flood flood(position, position.to_move());
  const Destinations& allowed = destinations(position, position.to_move(), Wanted::kAll);
  int count = 0;
  for (int slot = 0; slot < kMarbles; ++slot)
    count += std::popcount(flood.steps(slot, allowed)) + std::popcount(flood.jumps(slot, allowed));
  return count;
}

void find_reach(const Position& position, int seat, Reach& reach) {
  const Flood flood(position, seat);
  const Destinations& allowed = destinations(position, seat, Wanted::kAll);
  for (int slot = 0; slot < kMarbles; ++slot) {
    reach.jumps[slot] = flood.jumps(slot, allowed);
    reach.steps[slot] = flood.steps(slot, allowed);
  }
}

}  // namespace
}  // namespace starhop::checkers::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starhop::checkers {

HWY_EXPORT(list_moves);
HWY_EXPORT(count_moves);
HWY_EXPORT(find_reach);

void find_reach(const Position& position, int seat, Reach& reach) {
  HWY_DYNAMIC_DISPATCH(find_reach)(position, seat, reach);
}

void Position::legal_moves(MoveList& moves) const {
  HWY_DYNAMIC_DISPATCH(list_moves)(*this, Wanted::kAll, moves);
  if (moves.empty()) moves.push_back(kPass);
}

void Position::promising_moves(MoveList& moves) const {
  HWY_DYNAMIC_DISPATCH(list_moves)(*this, Wanted::kNoRetreats, moves);
  if (moves.empty()) legal_moves(moves);
}

int Position::count_moves() const { return std::max(1, HWY_DYNAMIC_DISPATCH(count_moves)(*this)); }

bool Position::is_legal(Move move) const {
  if (move == kPass) return HWY_DYNAMIC_DISPATCH(count_moves)(*this) == 0;
  const auto own = marbles(to_move_);
  const auto slot = std::ranges::find(own, move.from) - own.begin();
  if (slot == std::ssize(own)) return false;
  Reach reach;
  find_reach(*this, to_move_, reach);
  if (class_of(move.from) == class_of(move.to)) return (reach.jumps[slot] & bit_of(move.to)) != 0;
  const auto direction = std::ranges::find(kSteps[move.from], move) - kSteps[move.from].begin();
  return ((reach.steps[slot] >> direction) & 1) != 0;
}

}  // namespace starhop::checkers
#endif
