#pragma once

#include <bitset>

#include "search/chinese_checkers/solution.h"
#include "train/solve/parallel_moves.h"

namespace starhop::checkers {

// Solves a diamond backwards from its ends, a ply at a time. A position is won in n plies if a move leads to one that
// is lost in n - 1, and lost in n if no move leads to one that is not yet won. What stays open is drawn.
class Retrograde {
 public:
  // Of positions with one given seat to move.
  struct Counts {
    int64_t positions = 0;
    int64_t illegal = 0;  // that seat has won already
    int64_t decided = 0;
  };

  struct Bytes {
    double table;
    double in_all;
  };

  static Bytes bytes_needed(Rules rules);

  // It finds the positions in which the game is over.
  explicit Retrograde(Rules rules);

  // Decides the positions that last one more ply, on all threads. Returns whether there were any.
  bool deepen();

  int plies() const { return plies_; }
  const Counts& counts() const { return counts_; }
  void save(const Path& path) const { Solution::save(path, rules_, placements_, table_); }

 private:
  using HoleSet = std::bitset<Placements::kMostHoles>;

  // A bit for each numbered placement in each row.
  class BitMatrix {
   public:
    BitMatrix(size_t rows, size_t blocks) : blocks_(blocks), lanes_(rows * blocks) {}
    Lanes* operator[](size_t row) { return &lanes_[row * blocks_]; }
    void flip(size_t row, size_t number) { (*this)[row][number / Lanes::kCount].flip(number % Lanes::kCount); }

   private:
    size_t blocks_;
    std::vector<Lanes> lanes_;
  };

  template <class Work>
  void for_each_row(Work work);
  void classify_row(size_t mover, Counts& counts);
  void deepen_row(size_t mover, int image, Counts& counts);
  void decide(size_t mover, size_t column, Counts& counts);

  // A column is an image and a number of the other seat's placement.
  size_t column_of(int image, size_t number) const { return image * placements_.size() + number; }
  size_t columns() const { return placements_.images() * placements_.size(); }
  int weight(size_t mover, size_t column) const { return row_weights_[mover] * column_weights_[column]; }

  Rules rules_;
  const Board& board_;
  Placements placements_;
  size_t blocks_;
  std::vector<HoleLinks> links_;
  HoleSet home_;
  HoleSet target_;
  std::vector<HoleSet> column_holes_;  // as the mover sees them
  std::vector<Lanes> others_;          // by image, block and hole
  // How many positions an entry stands for.
  std::vector<uint8_t> row_weights_;
  std::vector<uint8_t> column_weights_;

  std::vector<char> table_;
  BitMatrix open_;  // by the mover's number and the other's image
  // By column, with a bit for each mover. So one row has what a move leads to, against every placement of the other.
  BitMatrix lost_;
  BitMatrix not_won_;

  int plies_ = 0;
  Counts counts_;
};

}  // namespace starhop::checkers
