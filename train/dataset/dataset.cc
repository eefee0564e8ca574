#include "train/dataset/dataset.h"

#include <xxhash.h>

#include "train/dataset/coverage.h"

namespace starhop {

Dataset::Dataset(const Path& path) {
  if (!exists(path)) throw InputError("{}: there is no such dataset", path);
  files_ = is_directory(path) ? list_files(path, kShardExtension) : std::vector{path};
  if (files_.empty()) files_ = list_files(path / kGamesFolder, kShardExtension);
  if (files_.empty()) throw InputError("{}: not a dataset, as it holds no {} files", path, kShardExtension);
  for (const Path& file : files_) {
    const ShardInfo& shard = shards_.emplace_back(read_shard_info(file));
    if (shard.game != game())
      throw InputError("{}: it holds {}, but {} holds {}", file, quote(shard.game), files_.front(), quote(game()));
    const int64_t games_before = games_;
    for (int group = 0; group < std::ssize(shard.groups); ++group) {
      places_.push_back({shards_.size() - 1, group, games_ - games_before, games_});
      games_ += shard.groups[group].games;
    }
  }
  require_no_copies(*this);
}

void Dataset::require_game(std::string_view name) const {
  if (name != game()) throw InputError("{}: it holds {}, not {}", files_.front(), quote(game()), name);
}

std::string Dataset::fingerprint() const {
  uint64_t hash = 0;
  for (const ShardInfo& shard : shards_)
    for (const ShardInfo::Group& group : shard.groups)
      hash = XXH3_64bits_withSeed(group.checksum.data(), group.checksum.size(), hash);
  return fmt::format("{} games with checksum {:016x}", games_, hash);
}

Dataset::Group Dataset::read(size_t group) const {
  const Place& place = places_[group];
  const Path& file = files_[place.shard];
  return {&file, place.first_in_file, place.first_in_dataset,
          read_shard_group(file, shards_[place.shard], place.group)};
}

}  // namespace starhop
