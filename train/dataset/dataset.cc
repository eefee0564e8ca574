#include "train/dataset/dataset.h"

#include <xxhash.h>

#include "train/dataset/coverage.h"
#include "train/dataset/tables.h"

namespace starhop {

void Dataset::add_files(const Path& path) {
  if (!exists(path)) throw InputError("{}: there is no such dataset", path);
  std::vector<Path> files = is_directory(path) ? list_files(path, kShardExtension) : std::vector{path};
  if (files.empty()) files = list_files(path / kGamesFolder, kShardExtension);
  if (files.empty()) throw InputError("{}: not a dataset, as it holds no {} files", path, kShardExtension);

  const bool are_shards = is_shard(files[0]);
  const size_t before = files_.size();
  for (const Path& file : files) {
    // A filtered copy that was saved beside its source would count its games twice.
    if (is_shard(file) != are_shards)
      throw InputError("{}: it is not a shard as Starhop wrote it, as {} is; move one of them",
                       are_shards ? file : files[0], are_shards ? files[0] : file);
    if (are_shards) {
      files_.push_back(file);
    } else {
      const Path& folder = converted_.emplace_back(std::make_shared<TemporaryFolder>())->path();
      convert_table(file, folder);
      files_.append_range(list_files(folder, kShardExtension));
    }
  }
  if (files_.size() == before) throw InputError("{}: it has no rows", path);
}

Dataset::Dataset(std::span<const std::string> paths) {
  for (const std::string& path : paths) add_files(path);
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

std::set<int> Dataset::seat_counts() const {
  std::set<int> counts;
  for (const ShardInfo& shard : shards_) counts.insert_range(shard.seats);
  return counts;
}

std::set<std::string> Dataset::rules() const {
  std::set<std::string> names;
  for (const ShardInfo& shard : shards_) names.insert_range(shard.rules);
  return names;
}

std::string Dataset::usual_rules() const { return rules().size() == 1 ? *rules().begin() : std::string(kUsualRules); }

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
