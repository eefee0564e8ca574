#pragma once

#include <atomic>
#include <bit>
#include <optional>
#include <vector>

#include "core/support/files.h"
#include "search/score.h"

namespace starhop {

// Threads may share it without locks: an entry is checked against its own contents, so a torn one is not found.
template <Game G>
class TranspositionTable {
 public:
  struct Entry {
    uint8_t depth = 0;
    uint8_t seat = 0;
    int16_t lower = 0;
    int16_t upper = 0;
    G::Move move{};
  };

  explicit TranspositionTable(int mebibytes) : cells_(std::bit_floor(mebibytes * kMebibyte / sizeof(Cell))) {}

  // Forgets everything, without the cost of touching it. No search may be running.
  void new_game() { salt_ = scramble(salt_ + 1); }

  void prefetch(uint64_t hash) const { __builtin_prefetch(&cells_[index(hash)]); }

  std::optional<Entry> find(uint64_t hash) const {
    const Cell& cell = cells_[index(hash)];
    const uint64_t bits = cell.bits.load(std::memory_order_relaxed);
    if (cell.check.load(std::memory_order_relaxed) != (hash ^ salt_ ^ bits)) return std::nullopt;
    return std::bit_cast<Entry>(bits);
  }

  void store(uint64_t hash, Entry entry) {
    Cell& cell = cells_[index(hash)];
    const auto bits = std::bit_cast<uint64_t>(entry);
    cell.bits.store(bits, std::memory_order_relaxed);
    cell.check.store(hash ^ salt_ ^ bits, std::memory_order_relaxed);
  }

  // Wins are stored as counted from their node, because the same position turns up at other distances from the root.
  static int16_t pack(Score score, int ply) { return static_cast<int16_t>(shift(score, ply)); }
  static Score unpack(int16_t score, int ply) { return shift(score, -ply); }

 private:
  struct Cell {
    std::atomic<uint64_t> bits;
    std::atomic<uint64_t> check;
  };

  static Score shift(Score score, int plies) { return score + (is_win(score) - is_loss(score)) * plies; }
  size_t index(uint64_t hash) const { return hash & (cells_.size() - 1); }

  std::vector<Cell> cells_;
  uint64_t salt_ = 1;
};

}  // namespace starhop
