#pragma once

#include "core/support/interrupt.h"
#include "core/support/stopwatch.h"
#include "train/dataset/parquet_file.h"
#include "train/dataset/shard.h"

namespace starhop {

// Appends games to a dataset, in constant memory. The shards themselves are the record of how far a job has got: each
// appears whole or not at all, and says which games it holds and under what settings.
class DatasetWriter {
 public:
  // Throws InputError if the folder holds anything but the output of the same job, or if this part is being written.
  DatasetWriter(Path folder, std::string game, Settings settings, int part = 0, double save_seconds = 60);

  // Of this part, those of earlier processes included.
  int64_t games() const { return shard_.first + shard_.games() + std::ssize(pending_); }
  int64_t positions() const { return positions_; }

  void add(GameRecord&& game);
  // Puts every game so far on disk.
  void save();

  // Runs `job`, which adds games, and saves them whether it ends or is interrupted.
  template <class Job>
  void fill(Job job) {
    try {
      job();
    } catch (const Interrupted&) {
      save();
      throw;
    }
    save();
  }

 private:
  void find_earlier_games();
  std::string file_prefix() const;
  std::string file_name() const;
  void write_group();

  Path folder_;
  ShardInfo shard_;
  double save_seconds_;
  std::optional<FolderLock> lock_;
  std::optional<ParquetFile> file_;
  std::vector<GameRecord> pending_;
  size_t pending_values_ = 0;
  int64_t positions_ = 0;
  Stopwatch since_saved_;
};

}  // namespace starhop
