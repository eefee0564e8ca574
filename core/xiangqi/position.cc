// Setting up, and the questions that a search asks.
#include "core/xiangqi/position.h"

#include "core/xiangqi/attacks.h"

namespace starhop::xiangqi {

// Pieces of one kind share their keys.
constinit const Position::Keys Position::kKeys = [] {
  Keys keys{};
  for (Slot slot = 0; slot < kNoSlot; ++slot) {
    Rng rng(side_of(slot), kind_of(slot));
    for (uint64_t& key : keys[slot]) key = rng.next();
  }
  return keys;
}();

std::span<const int> Position::seat_counts(Rules /*rules*/) {
  static constexpr std::array kCounts = {2};
  return kCounts;
}

Position Position::start(int seats, Rules rules) {
  check_seats<Position>(seats, rules);
  static const Position kStart = parse("rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR");
  return kStart;
}

Position Position::mirrored() const {
  Position mirror = *this;
  for (Slot slot = 0; slot < kNoSlot; ++slot)
    if (squares_[slot] != kNoSquare) mirror.remove(slot, squares_[slot]);
  for (Slot slot = 0; slot < kNoSlot; ++slot)
    if (const Square at = squares_[slot]; at != kNoSquare) mirror.place(slot, at + kFiles - 1 - 2 * file_of(at));
  return mirror;
}

bool Position::has_spare_moves() const {
  const auto own = squares_.begin() + to_move_ * kSlotsOfSide;
  return std::any_of(own + kFirstSlot[kHorse], own + kFirstSlot[kGeneral], [](Square at) { return at != kNoSquare; });
}

// Pins are ignored.
int Position::static_exchange(Move move) const {
  constexpr int kGeneralWorth = 10'000;
  const Bitboard far_general = kBoard.bit[general(1 - half_of(move.to))];
  Bitboard standing = occupied() & ~kBoard.bit[move.from];
  std::array<int, kNoSlot + 1> gains;
  gains[0] = captured_worth(move);
  int captures = 0;
  for (Slot exposed = slots_[move.from];;) {
    const Slot taker =
        cheapest_attacker(*this, pieces_[side_of(exposed) ^ 1] & standing & ~far_general, move.to, standing);
    if (taker == kNoSlot) break;
    const Kind kind = kind_of(exposed);
    gains[captures + 1] =
        (kind == kGeneral ? kGeneralWorth : 10 * worth(kind, side_of(exposed), move.to)) - gains[captures];
    ++captures;
    standing ^= kBoard.bit[squares_[taker]];
    exposed = taker;
  }
  for (; captures > 0; --captures) gains[captures - 1] = std::min(gains[captures - 1], -gains[captures]);
  return gains[0];
}

}  // namespace starhop::xiangqi
