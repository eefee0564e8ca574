#pragma once

#include <vector>

#include "core/chinese_checkers/position.h"

namespace starhop::checkers {

// Numbers the ways to place one seat's marbles on a diamond, as that seat sees it. Where the homes are symmetric, a
// placement and its mirror image share a number.
class Placements {
 public:
  static constexpr int kMostMarbles = Diamond::kMarbleCounts.back();
  static constexpr int kMostHoles = Diamond::kLongestSide * Diamond::kLongestSide;
  using Holes = StackList<uint8_t, kMostMarbles>;

  struct Index {
    uint32_t number : 31;
    uint32_t image : 1;  // 1 if it is the mirror image of the numbered one
  };

  // These two cost nothing, even where there are too many to list.
  static int images_on(const Board& board);
  static double rough_count_on(const Board& board);

  // The board must outlive this.
  explicit Placements(const Board& board);

  size_t size() const { return numbered_.size(); }
  int images() const { return images_; }
  Holes holes(size_t number, int image) const { return image == 0 ? numbered_[number] : mirrored(numbered_[number]); }
  bool is_symmetric(size_t number) const { return rank_of(holes(number, 1)) == rank_of(holes(number, 0)); }

  // The holes may be in any order.
  Index index_of(const Holes& holes) const { return by_rank_[rank_of(holes)]; }
  Index index_of(const Position& position, int seat) const;

 private:
  Holes mirrored(Holes holes) const;
  static size_t rank_of(const Holes& holes);

  const Board& board_;
  int images_;
  std::vector<Holes> numbered_;
  std::vector<Index> by_rank_;
};

}  // namespace starhop::checkers
