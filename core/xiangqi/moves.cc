// Legal move generation with no trial moves. It is compiled for each kind of processor, for the bit instructions.
#include "core/xiangqi/attacks.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/xiangqi/moves.cc"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace starhop::xiangqi::HWY_NAMESPACE {
namespace {

constexpr Bitboard kEverywhere = ~Bitboard{0};

// The places on either side of one, as bits 0 and 2.
HWY_INLINE unsigned around(unsigned line, int place) { return (line << 1 >> place) & 5; }

// Where a piece could move, leaving aside its general's safety and whose piece it would capture.
template <Kind kKind>
HWY_INLINE Bitboard destinations(const Position& position, int side, Square from) {
  const int rank = kBoard.rank_number[from];
  const int file = kBoard.file_number[from];
  if constexpr (kKind == kHorse) {
    return kBoard.horse[from][around(position.on_rank(rank), file) | around(position.on_file(file), rank) << 1];
  } else if constexpr (kKind == kElephant) {
    return kBoard
        .elephant[from][around(position.on_rank(rank - 1), file) | around(position.on_rank(rank + 1), file) << 1];
  } else if constexpr (kKind == kCannon || kKind == kChariot) {
    constexpr auto kSlides = kKind == kCannon ? &Board::Slides::cannon : &Board::Slides::chariot;
    constexpr uint64_t kOnEveryRank = 0x10'0804'0201;
    const uint64_t files = (kBoard.slides[file][position.on_rank(rank)].*kSlides & ((1 << kFiles) - 1)) * kOnEveryRank;
    const unsigned ranks = kBoard.slides[rank][position.on_file(file)].*kSlides;
    return (from_halves(files << kFirstSquare, files) & kBoard.rank[from]) |
           (from_halves(kBoard.whole_ranks[ranks % 32] << kFirstSquare, kBoard.whole_ranks[ranks / 32]) &
            kBoard.file[from]);
  } else {
    return kBoard.reach[side][kKind][from];
  }
}

// Where each piece but the general may land. An enemy that aims at the general attacks it if its path holds a certain
// number of pieces, so a move is safe from that enemy if it captures it or leaves any other number there.
class SafeLandings {
 public:
  HWY_INLINE SafeLandings(const Position& position, Bitboard wanted) {
    const int side = position.to_move();
    const Bitboard occupied = position.occupied();
    by_slot_.fill(wanted);
    for_each_aiming(position, position.pieces(side ^ 1), position.general(side),
                    [&](Slot enemy, Bitboard path, int screens) HWY_ATTR {
                      const int spare = count(path & occupied) - screens;
                      if (spare <= 1) limit(position, kBoard.bit[position.square_of(enemy)], path, spare);
                    });
  }

  HWY_INLINE Bitboard operator[](int slot) const { return by_slot_[slot]; }

 private:
  HWY_INLINE void limit(const Position& position, Bitboard enemy, Bitboard path, int spare) {
    const Bitboard gaps = path & ~position.occupied();
    const int side = position.to_move();
    for (Bitboard movers = position.pieces(side) & (spare == 1 ? path : kEverywhere); movers != 0;) {
      const Square from = take_first(movers);
      const int left = spare - ((path & kBoard.bit[from]) != 0);
      by_slot_[position.slot_at(from) % kSlotsOfSide] &= left == 0 ? enemy | gaps : ~gaps;
    }
  }

  std::array<Bitboard, kSlotsOfSide> by_slot_;
};

HWY_INLINE Bitboard safe_steps_of_general(const Position& position, Bitboard wanted) {
  const int side = position.to_move();
  const Square from = position.general(side);
  const Bitboard occupied = position.occupied() ^ kBoard.bit[from];
  Bitboard safe = 0;
  for (Bitboard steps = kBoard.reach[side][kGeneral][from] & kBoard.allowed[side][kGeneral] & wanted; steps != 0;) {
    const Square to = take_first(steps);
    if (cheapest_attacker(position, position.pieces(side ^ 1), to, occupied) == kNoSlot) safe |= kBoard.bit[to];
  }
  return safe;
}

// Calls take(from, its legal destinations among those wanted) for every slot. Captured pieces have none.
template <class Take>
HWY_INLINE void generate(const Position& position, Bitboard wanted, Take take) {
  const int side = position.to_move();
  wanted &= ~position.pieces(side);
  const SafeLandings safe(position, wanted);
  [&]<size_t... kSlot>(std::index_sequence<kSlot...>) HWY_ATTR {
    const auto from = [&](int slot) { return position.square_of(side * kSlotsOfSide + slot); };
    (take(from(kSlot), destinations<kind_of(kSlot)>(position, side, from(kSlot)) & safe[kSlot]), ...);
  }(std::make_index_sequence<kFirstSlot[kGeneral]>());
  take(position.general(side), safe_steps_of_general(position, wanted));
}

}  // namespace

HWY_FLATTEN void list_moves(const Position& position, Bitboard wanted, Position::MoveList& moves) {
  // Gathering the halves that are not empty first leaves one loop, where each piece would have two to mispredict.
  std::array<uint64_t, 2 * kSlotsOfSide + 1> halves;
  std::array<Move, halves.size()> firsts;
  size_t gathered = 0;
  generate(position, wanted, [&](Square from, Bitboard targets) HWY_ATTR {
    for (const int side : {kRed, kBlack}) {
      halves[gathered] = half(targets, side);
      firsts[gathered] = {from, static_cast<Square>(64 * side)};
      gathered += half(targets, side) != 0;
    }
  });
  Move* out = moves.data();
  for (size_t i = 0; i < gathered; ++i) {
    // Writing a few moves whether they exist or not spares most pieces an unpredictable branch.
    uint64_t left = halves[i];
    Move* const end = out + std::popcount(left);
    do {
      HWY_UNROLL(4)
      for (int k = 0; k < 4; ++k, left &= left - 1)
        *out++ = {firsts[i].from, static_cast<Square>(firsts[i].to + std::countr_zero(left))};
    } while (left != 0);
    out = end;
  }
  moves.resize(out - moves.data());
}

HWY_FLATTEN int count_moves(const Position& position) {
  int moves = 0;
  generate(position, kEverywhere, [&](Square /*from*/, Bitboard targets) HWY_ATTR { moves += count(targets); });
  return moves;
}

HWY_FLATTEN bool is_legal(const Position& position, Move move) {
  bool legal = false;
  generate(position, kBoard.bit[move.to],
           [&](Square from, Bitboard targets) HWY_ATTR { legal |= (from == move.from) & (targets != 0); });
  return legal;
}

// It looks outwards from the general for the pieces that slide, and takes no branch.
HWY_FLATTEN bool in_check(const Position& position) {
  const int enemy = position.last_mover();
  const Square general = position.general(position.to_move());
  const auto square = [&](Kind kind, int number) {
    return position.square_of(enemy * kSlotsOfSide + kFirstSlot[kind] + number);
  };
  const auto both = [&](Kind kind) { return kBoard.bit[square(kind, 0)] | kBoard.bit[square(kind, 1)]; };
  Bitboard attacked = destinations<kHorse>(position, enemy, square(kHorse, 0)) |
                      destinations<kHorse>(position, enemy, square(kHorse, 1));
  for (int number = 0; number < kFirstSlot[kSoldier + 1]; ++number)
    attacked |= destinations<kSoldier>(position, enemy, square(kSoldier, number));
  return ((attacked & kBoard.bit[general]) |
          (destinations<kChariot>(position, enemy, general) & (both(kChariot) | kBoard.bit[square(kGeneral, 0)])) |
          (destinations<kCannon>(position, enemy, general) & both(kCannon))) != 0;
}

}  // namespace starhop::xiangqi::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starhop::xiangqi {

HWY_EXPORT(list_moves);
HWY_EXPORT(count_moves);
HWY_EXPORT(is_legal);
HWY_EXPORT(in_check);

void Position::legal_moves(MoveList& moves) const { HWY_DYNAMIC_DISPATCH(list_moves)(*this, ~Bitboard{0}, moves); }
void Position::captures(MoveList& moves) const { HWY_DYNAMIC_DISPATCH(list_moves)(*this, occupied(), moves); }
void Position::quiet_moves(MoveList& moves) const { HWY_DYNAMIC_DISPATCH(list_moves)(*this, ~occupied(), moves); }
int Position::count_moves() const { return HWY_DYNAMIC_DISPATCH(count_moves)(*this); }
bool Position::is_legal(Move move) const { return HWY_DYNAMIC_DISPATCH(is_legal)(*this, move); }
bool Position::in_check() const { return HWY_DYNAMIC_DISPATCH(in_check)(*this); }

}  // namespace starhop::xiangqi
#endif
