#pragma once

#include "train/config/launcher.h"
#include "train/dataset/dataset.h"

namespace starhop {

// A dataset's games in random order, epoch after epoch, in constant memory. Each epoch deals the row groups at random
// into windows, and the games of one window are shuffled together. Legacy values that may be wrong are null.
class ShuffledGames {
 public:
  struct Cursor {
    int64_t window = 0;
    int64_t game = 0;
  };

  // The dataset must outlive this. Games that are held out at this fraction are never given by next().
  ShuffledGames(const Dataset& dataset, uint64_t seed, double held_out, std::set<int> seats, bool keeps_visits = false);

  // Games with at least this many moves in all. The cursor alone decides which, and is moved past them.
  std::vector<GameRecord> next(Cursor& cursor, size_t moves);

  // Those of the first window, which is a fair sample of the whole.
  std::vector<GameRecord> held_out_games() const;

  int64_t windows_in_epoch() const;
  int passes_before(Cursor cursor) const { return static_cast<int>(cursor.window / windows_in_epoch()); }
  // Readers that take different parts of the row groups get different games.
  std::vector<GameRecord> read_window(int64_t window, bool held_out, Part part = {}) const;

 private:
  const Dataset& dataset_;
  uint64_t seed_;
  double held_out_;
  std::set<int> seats_;
  bool keeps_visits_;
  int64_t loaded_window_ = -1;
  std::vector<GameRecord> window_;
};

}  // namespace starhop
