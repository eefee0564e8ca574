#pragma once

#include <atomic>
#include <bit>
#include <optional>
#include <vector>

#include "core/support/files.h"
#include "core/support/random.h"
#include "search/search_result.h"
#include "search/searches/scored_move.h"

namespace starhop {

// Threads may share it without locks: an entry is checked against its own contents, so a torn one is not found.
template <Game G>
class TranspositionTable {
 public:
  class Entry {
   public:
    // What a search with this window found, `ply` plies from the root.
    Entry(ScoredMove<G> best, int depth, int ply, Score alpha, Score beta)
        : depth_(depth),
          seat_(best.seat),
          lower_bound_(shift_mate(best.score > alpha ? best.score : -kInfinity, ply)),
          upper_bound_(shift_mate(best.score < beta ? best.score : kInfinity, ply)),
          move_(best.move) {}

    int seat() const { return seat_; }
    G::Move move() const { return move_; }

    // The score to return without searching, if this entry is deep enough and settles the window.
    std::optional<Score> cutoff(int depth, int ply, Score alpha, Score beta) const {
      if (depth_ < depth) return std::nullopt;
      const Score lower = shift_mate(lower_bound_, -ply);
      const Score upper = shift_mate(upper_bound_, -ply);
      if (lower >= beta || lower == upper) return lower;
      return upper <= alpha ? std::optional(upper) : std::nullopt;
    }

   private:
    // Wins are stored as counted from their node, because the same position turns up at other distances from the root.
    static Score shift_mate(Score score, int plies) { return score + (is_win(score) - is_loss(score)) * plies; }

    uint8_t depth_;
    uint8_t seat_;
    int16_t lower_bound_;
    int16_t upper_bound_;
    G::Move move_;
  };

  explicit TranspositionTable(int mebibytes) : cells_(std::bit_floor(mebibytes * kMebibyte / sizeof(Cell))) {}

  // Forgets everything, without the cost of touching it. No search may be running.
  void new_game() { salt_ = scramble(salt_ + 1); }

  void prefetch(uint64_t key) const { __builtin_prefetch(&cells_[index(key)]); }

  std::optional<Entry> probe(uint64_t key) const {
    const Cell& cell = cells_[index(key)];
    const uint64_t bits = cell.bits.load(std::memory_order_relaxed);
    if (cell.check.load(std::memory_order_relaxed) != (key ^ salt_ ^ bits)) return std::nullopt;
    return std::bit_cast<Entry>(bits);
  }

  void store(uint64_t key, Entry entry) {
    Cell& cell = cells_[index(key)];
    const auto bits = std::bit_cast<uint64_t>(entry);
    cell.bits.store(bits, std::memory_order_relaxed);
    cell.check.store(key ^ salt_ ^ bits, std::memory_order_relaxed);
  }

 private:
  struct Cell {
    std::atomic<uint64_t> bits;
    std::atomic<uint64_t> check;
  };

  size_t index(uint64_t key) const { return key & (cells_.size() - 1); }

  std::vector<Cell> cells_;
  uint64_t salt_ = 1;
};

}  // namespace starhop
