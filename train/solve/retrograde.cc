#include "train/solve/retrograde.h"

#include <tbb/parallel_for.h>

#include <mutex>

#include "core/support/interrupt.h"

namespace starhop::checkers {
namespace {

std::vector<HoleLinks> links_of(const Board& board) {
  std::vector<HoleLinks> links(board.holes);
  for (const Cell cell : board.cells()) {
    for (int direction = 0; direction < kDirections; ++direction) {
      const Cell next = board.neighbour(cell, direction);
      if (next == kNoCell) continue;
      links[board.hole[cell]].steps.push_back(board.hole[next]);
      if (const Cell beyond = board.neighbour(next, direction); beyond != kNoCell)
        links[board.hole[cell]].jumps.push_back({board.hole[next], board.hole[beyond]});
    }
  }
  return links;
}

}  // namespace

Retrograde::Bytes Retrograde::bytes_needed(Rules rules) {
  constexpr double kBitMatrices = 3;
  const Board& board = Variant::of(rules).board;
  const double rows = Placements::rough_count_on(board);
  const double entries = Placements::images_on(board) * rows * rows;
  return {entries, entries * (1 + kBitMatrices / 8)};
}

Retrograde::Retrograde(Rules rules)
    : rules_(rules),
      board_(Variant::of(rules).board),
      placements_(board_),
      blocks_((placements_.size() + Lanes::kCount - 1) / Lanes::kCount),
      links_(links_of(board_)),
      column_holes_(columns()),
      others_(placements_.images() * blocks_ * board_.holes),
      table_(placements_.size() * columns()),
      open_(columns(), blocks_),
      lost_(columns(), blocks_),
      not_won_(columns(), blocks_) {
  for (int hole = 0; hole < board_.holes; ++hole) {
    home_[hole] = board_.point[board_.cell[hole]] == 0;
    target_[hole] = board_.point[board_.cell[hole]] == opposite(0);
  }
  for (int image = 0; image < placements_.images(); ++image) {
    for (size_t number = 0; number < placements_.size(); ++number) {
      for (const uint8_t own_hole : placements_.holes(number, image)) {
        const int hole = board_.turned[opposite(0)][board_.cell[own_hole]];
        column_holes_[column_of(image, number)][hole] = true;
        others_[(image * blocks_ + number / Lanes::kCount) * board_.holes + hole].flip(number % Lanes::kCount);
      }
      const bool is_symmetric = placements_.is_symmetric(number);
      column_weights_.push_back(image == 0 || !is_symmetric);
      if (image == 0) row_weights_.push_back(is_symmetric ? 1 : placements_.images());
    }
  }
  for_each_row([&](size_t mover, Counts& counts) { classify_row(mover, counts); });
}

// A task has the movers of one word of each column, so no two write the same word.
template <class Work>
void Retrograde::for_each_row(Work work) {
  constexpr size_t kRowsInTask = 64;
  std::mutex mutex;
  tbb::parallel_for(size_t{0}, placements_.size(), kRowsInTask, [&](size_t first) {
    throw_if_interrupted();
    Counts found;
    for (size_t mover = first; mover < std::min(first + kRowsInTask, placements_.size()); ++mover) work(mover, found);

    const std::scoped_lock lock(mutex);
    counts_.positions += found.positions;
    counts_.illegal += found.illegal;
    counts_.decided += found.decided;
  });
}

void Retrograde::classify_row(size_t mover, Counts& counts) {
  HoleSet own;
  for (const uint8_t hole : placements_.holes(mover, 0)) own[hole] = true;
  for (int image = 0; image < placements_.images(); ++image) {
    for (size_t number = 0; number < placements_.size(); ++number) {
      const size_t column = column_of(image, number);
      const HoleSet& other = column_holes_[column];
      if ((own & other).any()) continue;
      counts.positions += weight(mover, column);

      const auto fills = [&](const HoleSet& marbles, const HoleSet& point) {
        return (point & ~(own | other)).none() && (point & marbles).any();
      };
      if (fills(own, target_)) {
        counts.illegal += weight(mover, column);
        continue;
      }
      not_won_.flip(column, mover);
      if (fills(other, home_)) {
        decide(mover, column, counts);
      } else {
        open_.flip(mover * placements_.images() + image, number);
      }
    }
  }
}

bool Retrograde::deepen() {
  if (++plies_ > Solution::kLongestWin) throw Failure("a win takes more than {} plies", Solution::kLongestWin);
  const int64_t before = counts_.decided;
  for_each_row([&](size_t mover, Counts& counts) {
    for (int image = 0; image < placements_.images(); ++image) deepen_row(mover, image, counts);
  });
  return counts_.decided > before;
}

// It reads one of the two matrices of results, and decide() writes the other.
void Retrograde::deepen_row(size_t mover, int image, Counts& counts) {
  const bool finds_wins = plies_ % 2 == 1;
  BitMatrix& wanted = finds_wins ? lost_ : not_won_;
  const auto wanted_after = [&](const Placements::Holes& holes) {
    const Placements::Index index = placements_.index_of(holes);
    return wanted[column_of(index.image ^ image, index.number)];
  };

  MoveQuery query;
  query.links = links_;
  query.own = placements_.holes(mover, 0);
  query.wanted_pass = wanted_after(query.own);
  for (size_t slot = 0; slot < query.own.size(); ++slot) {
    const uint8_t from = query.own[slot];
    for (int to = 0; to < board_.holes; ++to) {
      const bool is_in_reach =
          class_of(board_.cell[to]) == class_of(board_.cell[from]) || std::ranges::contains(links_[from].steps, to);
      if (!is_in_reach || std::ranges::contains(query.own, to)) continue;
      Placements::Holes after = query.own;
      after[slot] = to;
      query.wanted[slot][to] = wanted_after(after);
    }
  }

  for (size_t block = 0; block < blocks_; ++block) {
    Lanes& open = open_[mover * placements_.images() + image][block];
    const Lanes found = find_wanted_moves(query, block, &others_[(image * blocks_ + block) * board_.holes], open);
    for (size_t word = 0; word < Lanes::kWords; ++word) {
      uint64_t decided = finds_wins ? found.words[word] : open.words[word] & ~found.words[word];
      open.words[word] ^= decided;
      for (; decided != 0; decided &= decided - 1)
        decide(mover, column_of(image, block * Lanes::kCount + 64 * word + std::countr_zero(decided)), counts);
    }
  }
}

void Retrograde::decide(size_t mover, size_t column, Counts& counts) {
  table_[mover * columns() + column] = static_cast<char>(plies_ + 1);
  (plies_ % 2 == 1 ? not_won_ : lost_).flip(column, mover);
  counts.decided += weight(mover, column);
}

}  // namespace starhop::checkers
