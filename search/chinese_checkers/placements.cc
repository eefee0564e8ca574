#include "search/chinese_checkers/placements.h"

namespace starhop::checkers {
namespace {

constexpr auto kBinomial = [] {
  std::array<std::array<size_t, Placements::kMostMarbles + 1>, Placements::kMostHoles + 1> choose{};
  for (size_t n = 0; n < choose.size(); ++n) {
    choose[n][0] = 1;
    for (size_t k = 1; n > 0 && k < choose[n].size(); ++k) choose[n][k] = choose[n - 1][k - 1] + choose[n - 1][k];
  }
  return choose;
}();

Cell mirror_image(const Board& board, Cell cell) {
  const Axial at = board.place[cell];
  return Axial{-at.q - at.r, at.r}.cell();
}

// The next in colexicographic order, which is that of their ranks.
void advance(Placements::Holes& holes) {
  size_t slot = 0;
  for (; slot + 1 < holes.size() && holes[slot] + 1 == holes[slot + 1]; ++slot) holes[slot] = slot;
  ++holes[slot];
}

}  // namespace

int Placements::images_on(const Board& board) {
  const auto is_symmetric = [&](Cell cell) { return board.point[cell] == board.point[mirror_image(board, cell)]; };
  return std::ranges::all_of(board.cells(), is_symmetric) ? 2 : 1;
}

double Placements::rough_count_on(const Board& board) {
  return static_cast<double>(kBinomial[board.holes][board.marbles]) / images_on(board);
}

Placements::Placements(const Board& board)
    : board_(board), images_(images_on(board)), by_rank_(kBinomial[board.holes][board.marbles]) {
  Holes holes;
  for (int hole = 0; hole < std::min(board.marbles, kMostMarbles); ++hole) holes.push_back(hole);
  for (size_t rank = 0; rank < by_rank_.size(); ++rank, advance(holes)) {
    if (const size_t mirror_rank = rank_of(mirrored(holes)); images_ == 2 && mirror_rank < rank) {
      by_rank_[rank] = {by_rank_[mirror_rank].number, 1};
    } else {
      by_rank_[rank] = {static_cast<uint32_t>(size()), 0};
      numbered_.push_back(holes);
    }
  }
}

Placements::Index Placements::index_of(const Position& position, int seat) const {
  Holes holes;
  for (const Cell cell : position.marbles(seat)) holes.push_back(board_.turned[position.home(seat)][cell]);
  return index_of(holes);
}

Placements::Holes Placements::mirrored(Holes holes) const {
  for (uint8_t& hole : holes) hole = board_.hole[mirror_image(board_, board_.cell[hole])];
  return holes;
}

// In the combinatorial number system.
size_t Placements::rank_of(const Holes& holes) {
  size_t rank = 0;
  for (const uint8_t hole : holes) {
    const auto lower = std::ranges::count_if(holes, [&](uint8_t other) { return other < hole; });
    rank += kBinomial[hole][lower + 1];
  }
  return rank;
}

}  // namespace starhop::checkers
