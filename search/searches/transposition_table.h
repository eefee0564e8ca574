#pragma once

#include <algorithm>
#include <bit>
#include <vector>

#include "core/support/files.h"
#include "search/score.h"

namespace starhop {

template <Game G>
class TranspositionTable {
 public:
  struct Entry {
    uint32_t check = 0;
    uint16_t game = 0;  // entries of earlier games count as empty
    uint8_t depth = 0;
    uint8_t seat = 0;
    int16_t lower = 0;
    int16_t upper = 0;
    G::Move move{};
  };

  explicit TranspositionTable(int mebibytes) : entries_(std::bit_floor(mebibytes * kMebibyte / sizeof(Entry))) {}

  // Forgets everything, without the cost of touching it.
  void new_game() {
    if (++game_ != 0) return;
    std::ranges::fill(entries_, Entry{});
    game_ = 1;
  }

  const Entry* find(uint64_t hash) const {
    const Entry& entry = entries_[index(hash)];
    return entry.check == hash >> 32 && entry.game == game_ ? &entry : nullptr;
  }

  void store(uint64_t hash, Entry entry) {
    entry.check = hash >> 32;
    entry.game = game_;
    entries_[index(hash)] = entry;
  }

  // Wins are stored as counted from their node, because the same position turns up at other distances from the root.
  static int16_t pack(Score score, int ply) { return static_cast<int16_t>(shift(score, ply)); }
  static Score unpack(int16_t score, int ply) { return shift(score, -ply); }

 private:
  static Score shift(Score score, int plies) { return score + (is_win(score) - is_loss(score)) * plies; }
  size_t index(uint64_t hash) const { return hash & (entries_.size() - 1); }

  std::vector<Entry> entries_;
  uint16_t game_ = 1;
};

}  // namespace starhop
