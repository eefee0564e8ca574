#pragma once

#include <atomic>
#include <bit>
#include <optional>
#include <vector>

#include "core/support/files.h"
#include "core/xiangqi/position.h"
#include "search/score.h"

namespace starhop::xiangqi {

// Buckets of one cache line, in which shallow and old entries are replaced first. Threads share it without locks: an
// entry is checked against its own contents, so a torn one is not found.
class Table {
 public:
  enum Bound : uint8_t { kNone = 0, kLower = 1, kUpper = 2, kExact = kLower | kUpper };

  struct Entry {
    Move move;
    int16_t score;
    int16_t evaluation;  // uncorrected, or kNoScore
    uint8_t depth;
    Bound bound : 2;
    uint8_t generation : 6;

    // Whether the true score is known to be at least as far from `threshold` as this one, on the same side.
    bool settles(Score threshold) const { return (bound & (score >= threshold ? kLower : kUpper)) != 0; }
  };

  explicit Table(int mebibytes) : buckets_(mebibytes * kMebibyte / sizeof(Bucket)) {}

  // Forgets everything, without the cost of touching it. No search may be running.
  void new_game() { ++game_; }
  // A search's entries are dated by its root, so threads need not share a counter.
  static uint8_t generation_of(const Position& root) { return root.ply() % kGenerations; }

  void prefetch(uint64_t key) const { __builtin_prefetch(&buckets_[index(key)]); }

  // For a node `ply` plies from the root.
  std::optional<Entry> probe(uint64_t key, int ply) const {
    const Bucket& bucket = buckets_[index(key)];
    if (bucket.game.load(kRelaxed) != game_) return std::nullopt;
    for (size_t i = 0; i < kWays; ++i) {
      const uint64_t bits = bucket.entries[i].load(kRelaxed);
      if (bucket.checks[i].load(kRelaxed) != check_of(key, bits) || bits == 0) continue;
      auto entry = std::bit_cast<Entry>(bits);
      entry.score = shift_mate(entry.score, -ply);
      return entry;
    }
    return std::nullopt;
  }

  void store(uint64_t key, int ply, Entry entry) {
    Bucket& bucket = buckets_[index(key)];
    if (bucket.game.load(kRelaxed) != game_) {
      for (auto& old : bucket.entries) old.store(0, kRelaxed);
      bucket.game.store(game_, kRelaxed);
    }

    size_t place = 0;
    int least_worth = INT32_MAX;
    for (size_t i = 0; i < kWays; ++i) {
      const uint64_t bits = bucket.entries[i].load(kRelaxed);
      const auto old = std::bit_cast<Entry>(bits);
      if (bits == 0 || bucket.checks[i].load(kRelaxed) == check_of(key, bits)) {
        if (outranks(old, entry)) return;
        if (entry.move == kNoMove) entry.move = old.move;  // a node that fails low has no best move
        place = i;
        break;
      }
      const int worth = old.depth - kDepthForEachAge * (uint8_t(entry.generation - old.generation) % kGenerations);
      place = worth < least_worth ? i : place;
      least_worth = std::min(least_worth, worth);
    }

    entry.score = shift_mate(entry.score, ply);
    const auto bits = std::bit_cast<uint64_t>(entry);
    bucket.entries[place].store(bits, kRelaxed);
    bucket.checks[place].store(check_of(key, bits), kRelaxed);
  }

  // In thousandths: how much of it that generation has filled.
  int use_by(uint8_t generation) const {
    int used = 0;
    for (const Bucket& bucket : std::span(buckets_).first(1000 / kWays)) {
      if (bucket.game.load(kRelaxed) != game_) continue;
      for (const auto& bits : bucket.entries) {
        const auto entry = std::bit_cast<Entry>(bits.load(kRelaxed));
        used += entry.bound != kNone && entry.generation == generation;
      }
    }
    return used;
  }

 private:
  static constexpr size_t kWays = 5;
  static constexpr int kGenerations = 64;
  static constexpr int kDepthForEachAge = 2;
  static constexpr auto kRelaxed = std::memory_order_relaxed;

  struct alignas(64) Bucket {
    std::array<std::atomic<uint64_t>, kWays> entries;  // the empty ones come last
    std::array<std::atomic<uint32_t>, kWays> checks;
    std::atomic<uint32_t> game;
  };

  // Of two entries for one position.
  static bool outranks(Entry old, Entry entry) {
    return entry.bound != kExact && old.generation == entry.generation && old.depth > entry.depth + 3;
  }
  // Mates are stored as counted from their node, because the same position turns up at other distances from the root.
  static Score shift_mate(Score score, int plies) { return score + (is_win(score) - is_loss(score)) * plies; }
  static uint32_t check_of(uint64_t key, uint64_t bits) { return key ^ bits ^ (bits >> 32); }
  size_t index(uint64_t key) const { return (key >> 32) * buckets_.size() >> 32; }

  std::vector<Bucket> buckets_;
  uint32_t game_ = 1;
};

}  // namespace starhop::xiangqi
