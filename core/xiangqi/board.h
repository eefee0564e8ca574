// The geometry of the Xiangqi board.
//
// Squares are numbered rank by rank from 19, which puts Red's half in the low word of a bitboard and Black's in the
// high one, and makes 127 - square the board turned half round.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <string_view>

namespace starhop::xiangqi {

inline constexpr int kFiles = 9;
inline constexpr int kRanks = 10;
inline constexpr int kPoints = kFiles * kRanks;
inline constexpr int kSquares = 128;
inline constexpr int kRed = 0;
inline constexpr int kBlack = 1;
inline constexpr std::array<std::string_view, 2> kSideNames = {"Red", "Black"};

using Square = uint8_t;
inline constexpr Square kFirstSquare = 19;
inline constexpr Square kEndSquare = kFirstSquare + kPoints;
inline constexpr Square kNoSquare = 0;  // where captured pieces are; every table is empty there

constexpr Square square_at(int file, int rank) {
  return file < 0 || file >= kFiles || rank < 0 || rank >= kRanks ? kNoSquare : kFirstSquare + kFiles * rank + file;
}
constexpr int file_of(Square square) { return (square - kFirstSquare) % kFiles; }
constexpr int rank_of(Square square) { return (square - kFirstSquare) / kFiles; }
constexpr int half_of(Square square) { return square / 64; }
// The square as Red would see it from `side`'s chair.
constexpr Square seen_by(int side, Square square) { return square ^ (side * (kSquares - 1)); }

// Cheapest first.
enum Kind : uint8_t { kSoldier, kAdvisor, kElephant, kHorse, kCannon, kChariot, kGeneral };
inline constexpr int kKinds = 7;
inline constexpr std::array<std::string_view, kKinds> kKindNames = {"soldier", "advisor", "elephant", "horse",
                                                                    "cannon",  "chariot", "general"};

// A piece keeps its slot as it moves. Red has the first 16 and Black the rest, and a slot's kind never changes.
using Slot = uint8_t;
inline constexpr int kSlotsOfSide = 16;
inline constexpr Slot kNoSlot = 2 * kSlotsOfSide;
inline constexpr std::array<Slot, kKinds + 1> kFirstSlot = {0, 5, 7, 9, 11, 13, 15, 16};
inline constexpr std::array<Kind, kSlotsOfSide> kKindOfSlot = {
    kSoldier,  kSoldier, kSoldier, kSoldier, kSoldier, kAdvisor, kAdvisor, kElephant,
    kElephant, kHorse,   kHorse,   kCannon,  kCannon,  kChariot, kChariot, kGeneral};

constexpr Kind kind_of(Slot slot) { return kKindOfSlot[slot % kSlotsOfSide]; }
constexpr int side_of(Slot slot) { return slot / kSlotsOfSide; }

// The reference players' count of material, which must never change.
constexpr int worth(Kind kind, int side, Square square) {
  constexpr std::array<int, kKinds> kWorth = {10, 20, 20, 40, 45, 90, 0};
  return kind == kSoldier && half_of(square) != side ? 20 : kWorth[kind];
}

// No default values, so that a list of moves costs nothing to create.
struct Move {
  Square from;
  Square to;

  bool operator==(const Move&) const = default;
};

inline constexpr Move kNoMove{kNoSquare, kNoSquare};

using Bitboard = __uint128_t;

constexpr Bitboard from_halves(uint64_t red, uint64_t black) { return Bitboard{black} << 64 | red; }
constexpr uint64_t half(Bitboard squares, int side) { return static_cast<uint64_t>(squares >> (64 * side)); }
constexpr int count(Bitboard squares) {
  return std::popcount(half(squares, kRed)) + std::popcount(half(squares, kBlack));
}

constexpr Square take_first(Bitboard& squares) {
  const uint64_t low = half(squares, kRed);
  const int square = low != 0 ? std::countr_zero(low) : 64 + std::countr_zero(half(squares, kBlack));
  squares &= squares - 1;
  return square;
}

template <class T>
using BySquare = std::array<T, kSquares>;

struct Board {
  // From one place on a rank or file, given which of its places are occupied.
  struct Slides {
    uint16_t chariot;  // up to and onto the first piece
    uint16_t cannon;   // up to the first piece, and onto the second
  };

  BySquare<Bitboard> bit{};
  BySquare<Bitboard> rank{};  // these two leave the square itself out
  BySquare<Bitboard> file{};
  BySquare<uint8_t> rank_number{};
  BySquare<uint8_t> file_number{};
  // By side and kind: where it could capture if nothing were in the way, or for a cannon just one piece.
  std::array<std::array<BySquare<Bitboard>, kKinds>, 2> reach{};
  // The squares that a piece might attack this one from.
  BySquare<Bitboard> near{};
  // By which of the four legs or eyes are occupied.
  BySquare<std::array<Bitboard, 16>> horse{};
  BySquare<std::array<Bitboard, 16>> elephant{};
  std::array<std::array<Slides, 1 << kRanks>, kRanks> slides{};
  // Five bits, each as a whole rank of the high word.
  std::array<uint64_t, 32> whole_ranks{};
  // By side and kind: where it can ever stand.
  std::array<std::array<Bitboard, kKinds>, 2> allowed{};

  // What must be empty for a piece to attack a square in its reach, or for a cannon hold exactly one piece.
  Bitboard path(Kind kind, Square from, Square to) const {
    if (kind == kElephant) return bit[(from + to) / 2];
    if (kind == kHorse) return bit[from + leg_towards(to - from)];
    return ((bit[from] - 1) ^ (bit[to] - 1)) & ((rank[from] & rank[to]) | (file[from] & file[to]));
  }

 private:
  static constexpr int leg_towards(int leap) {
    const int step = leap > kFiles + 2 || leap < -kFiles - 2 ? kFiles : 1;
    const bool two_files_up = leap == kFiles + 2 || leap == 2 - kFiles;
    return (step == 1 ? two_files_up : leap > 0) ? step : -step;
  }
};

extern const Board kBoard;

}  // namespace starhop::xiangqi
