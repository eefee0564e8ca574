#pragma once

#include <set>

#include "core/config/options.h"
#include "train/selfplay/game_record.h"

namespace starhop {

inline constexpr std::string_view kShardExtension = ".parquet";

// What a shard's metadata says of it.
struct ShardInfo {
  struct Group {
    int64_t games = 0;
    int64_t positions = 0;
    std::string checksum;  // Parquet's own checksums cover the pages, but not what says how to read them
  };

  std::string game;
  Settings settings;  // of the command that made it
  int part = 0;       // of a job split with --shard
  int64_t first = 0;  // games of that part in earlier shards
  std::set<int> seats;
  std::set<std::string> rules;
  std::vector<Group> groups;
  std::vector<std::pair<int64_t, int64_t>> legacy_values;  // rising half-open ranges of the rows that have them

  void add_group(const std::vector<GameRecord>& games);
  int64_t games_before(size_t group) const;
  int64_t games() const { return games_before(groups.size()); }
  int64_t positions() const;
  std::string to_note() const;
};

// Those of the first shard in the folder, or empty if it has none.
Settings dataset_settings(const Path& folder);

// Whether it is as Starhop wrote it, damaged or not, and holds games. Throws InputError unless it is Parquet.
bool is_shard(const Path& path);

// These throw InputError, naming the file, if it is damaged or is not a shard.
ShardInfo read_shard_info(const Path& path);
std::vector<GameRecord> read_shard_group(const Path& path, const ShardInfo& info, int group);

}  // namespace starhop
