#include "core/xiangqi/board.h"

namespace starhop::xiangqi {
namespace {

struct Step {
  int files;
  int ranks;
};

// In the order of the bits that index Board::horse and Board::elephant.
constexpr std::array<Step, 4> kStraight = {{{-1, 0}, {0, -1}, {1, 0}, {0, 1}}};
constexpr std::array<Step, 4> kDiagonal = {{{-1, -1}, {-1, 1}, {1, -1}, {1, 1}}};

constexpr Bitboard bit_at(int file, int rank) {
  return square_at(file, rank) == kNoSquare ? 0 : Bitboard{1} << square_at(file, rank);
}

constexpr Bitboard block(int first_file, int last_file, int first_rank, int last_rank) {
  Bitboard squares = 0;
  for (int file = first_file; file <= last_file; ++file)
    for (int rank = first_rank; rank <= last_rank; ++rank) squares |= bit_at(file, rank);
  return squares;
}

constexpr Bitboard kPalaces = block(3, 5, 0, 2) | block(3, 5, 7, 9);
constexpr std::array kHalves = {block(0, 8, 0, 4), block(0, 8, 5, 9)};

constexpr void add_square(Board& board, Square square) {
  const int file = file_of(square);
  const int rank = rank_of(square);
  board.bit[square] = bit_at(file, rank);
  board.rank[square] = block(0, kFiles - 1, rank, rank) ^ board.bit[square];
  board.file[square] = block(file, file, 0, kRanks - 1) ^ board.bit[square];
  board.rank_number[square] = rank;
  board.file_number[square] = file;

  Bitboard straight = 0;
  Bitboard diagonal = 0;
  for (int way = 0; way < 4; ++way) {
    const Step leg = kStraight[way];
    const Step eye = kDiagonal[way];
    straight |= bit_at(file + leg.files, rank + leg.ranks);
    diagonal |= bit_at(file + eye.files, rank + eye.ranks);
    for (int blocked = 0; blocked < 16; ++blocked) {
      if ((blocked >> way) & 1) continue;
      for (const int turn : {-1, 1}) {
        board.horse[square][blocked] |=
            bit_at(file + 2 * leg.files + turn * leg.ranks, rank + 2 * leg.ranks + turn * leg.files);
      }
      board.elephant[square][blocked] |= bit_at(file + 2 * eye.files, rank + 2 * eye.ranks) & kHalves[half_of(square)];
    }
  }

  const Bitboard lines = board.rank[square] | board.file[square];
  board.near[square] = lines | (diagonal & kPalaces) | board.horse[square][0] | board.elephant[square][0];
  for (const int side : {kRed, kBlack}) {
    auto& reach = board.reach[side];
    reach[kSoldier][square] = bit_at(file, rank + 1 - 2 * side) | (straight & board.rank[square] & kHalves[1 - side]);
    reach[kAdvisor][square] = diagonal & kPalaces;
    reach[kElephant][square] = board.elephant[square][0];
    reach[kHorse][square] = board.horse[square][0];
    reach[kCannon][square] = reach[kChariot][square] = lines;
    // Generals that face each other are treated as attacking each other.
    reach[kGeneral][square] = (straight | (board.file[square] & kHalves[1 - side])) & kPalaces;
  }
}

constexpr Board::Slides slides_from(int place, int occupied) {
  Board::Slides slides{};
  for (const int step : {-1, 1}) {
    for (int to = place + step, passed = 0; to >= 0 && to < kRanks && passed < 2; to += step) {
      const int here = (occupied >> to) & 1;
      if (passed == 0) slides.chariot |= 1 << to;
      if (passed == here) slides.cannon |= 1 << to;
      passed += here;
    }
  }
  return slides;
}

// Wherever Red's piece can get to from the start.
constexpr bool red_may_stand(Kind kind, int file, int rank) {
  const bool in_palace = file >= 3 && file <= 5 && rank <= 2;
  if (kind == kGeneral) return in_palace;
  if (kind == kAdvisor) return in_palace && (file + rank) % 2 == 1;
  if (kind == kElephant) return rank <= 4 && rank % 2 == 0 && (file + rank) % 4 == 2;
  return kind != kSoldier || rank >= 5 || (rank >= 3 && file % 2 == 0);
}

}  // namespace

constinit const Board kBoard = [] {
  Board board;
  for (Square square = kFirstSquare; square < kEndSquare; ++square) {
    add_square(board, square);
    for (int kind = 0; kind < kKinds; ++kind) {
      if (!red_may_stand(static_cast<Kind>(kind), file_of(square), rank_of(square))) continue;
      for (const int side : {kRed, kBlack}) board.allowed[side][kind] |= Bitboard{1} << seen_by(side, square);
    }
  }
  for (int place = 0; place < kRanks; ++place)
    for (int occupied = 0; occupied < 1 << kRanks; ++occupied)
      board.slides[place][occupied] = slides_from(place, occupied);
  for (int ranks = 0; ranks < 32; ++ranks)
    for (int rank = 0; rank < 5; ++rank)
      if ((ranks >> rank) & 1) board.whole_ranks[ranks] |= uint64_t{(1 << kFiles) - 1} << (kFiles * rank);
  return board;
}();

}  // namespace starhop::xiangqi
