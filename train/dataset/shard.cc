#include "train/dataset/shard.h"

#include <arrow/util/key_value_metadata.h>
#include <parquet/arrow/reader.h>
#include <xxhash.h>

#include <nlohmann/json.hpp>
#include <numeric>

#include "core/support/json_depth.h"
#include "train/dataset/columns.h"
#include "train/dataset/parquet_file.h"
#include "train/dataset/parquet_reader.h"

namespace starhop {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ShardInfo::Group, games, positions, checksum)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ShardInfo, game, settings, part, first, seats, rules, groups, legacy_values)

namespace {

constexpr std::string_view kFormat = "starhop-games";
constexpr int kVersion = 2;

template <class T>
uint64_t hash_onto(uint64_t hash, const T& value) {
  if constexpr (!std::ranges::range<T>) {
    return XXH3_64bits_withSeed(&value, sizeof value, hash);
  } else if constexpr (std::is_scalar_v<typename T::value_type>) {
    return XXH3_64bits_withSeed(value.data(), std::span(value).size_bytes(), hash);
  } else {
    for (const auto& item : value) hash = hash_onto(hash, item);
    return hash + value.size();
  }
}

std::string checksum_of(const std::vector<GameRecord>& games) {
  uint64_t hash = 0;
  for (const GameRecord& game : games)
    GameRecord::for_each_field([&](const char* name, auto field) {
      if (game.has_move_statistics() || !GameRecord::is_later_field(name)) hash = hash_onto(hash, game.*field);
    });
  return fmt::format("{:016x}", hash);
}

}  // namespace

void ShardInfo::add_group(const std::vector<GameRecord>& games) {
  int64_t row = this->games();
  groups.push_back({.games = std::ssize(games), .checksum = checksum_of(games)});
  for (const GameRecord& record : games) {
    groups.back().positions += std::ssize(record.moves);
    seats.insert(record.seats());
    rules.insert(record.rules);
    if (record.legacy_values) {
      if (legacy_values.empty() || legacy_values.back().second != row) legacy_values.emplace_back(row, row);
      ++legacy_values.back().second;
    }
    ++row;
  }
}

int64_t ShardInfo::games_before(size_t group) const {
  return std::transform_reduce(groups.begin(), groups.begin() + group, int64_t{0}, std::plus(),
                               std::mem_fn(&Group::games));
}

int64_t ShardInfo::positions() const {
  return std::transform_reduce(groups.begin(), groups.end(), int64_t{0}, std::plus(), std::mem_fn(&Group::positions));
}

std::string ShardInfo::to_note() const {
  nlohmann::json note = *this;
  note.update({{"format", kFormat}, {"version", kVersion}, {"producer", "starhop " STARHOP_VERSION}});
  return note.dump();
}

bool is_shard(const Path& path) {
  return with_parquet_reader(path, [](const parquet::arrow::FileReader& reader) {
    // pyarrow keeps the note of a shard that it rewrites, but adds a key of its own.
    const auto& notes = reader.parquet_reader()->metadata()->key_value_metadata();
    return notes && notes->size() == 1 && notes->key(0) == ParquetFile::kNoteKey &&
           !notes->value(0).contains("starhop-positions");
  });
}

ShardInfo read_shard_info(const Path& path) {
  return with_parquet_reader(path, [](const parquet::arrow::FileReader& reader) {
    const auto file = reader.parquet_reader()->metadata();
    const auto& notes = file->key_value_metadata();
    if (!notes || notes->size() > 1 || !notes->Contains(ParquetFile::kNoteKey))
      throw InputError("Starhop did not write this Parquet file");
    auto note = nlohmann::json::parse(shallow_json(*notes->Get(ParquetFile::kNoteKey)));
    if (const std::string format = note.at("format"); format != kFormat)
      throw InputError("its format is {}, not {}", quote(format), kFormat);
    if (const int version = note.at("version"); version > kVersion) throw NewerFormat(version, kVersion);
    if (!note.contains("legacy_values")) note["legacy_values"][0] = std::pair(0, file->num_rows());
    auto info = note.get<ShardInfo>();
    if (std::ssize(info.groups) != file->num_row_groups() || info.games() != file->num_rows())
      throw InputError("altered: it was written with {} games in {} row groups", info.games(), info.groups.size());
    return info;
  });
}

std::vector<GameRecord> read_shard_group(const Path& path, const ShardInfo& info, int group) {
  return with_parquet_reader(path, [&](parquet::arrow::FileReader& reader) {
    PARQUET_ASSIGN_OR_THROW(const auto table, reader.ReadRowGroup(group));
    auto games = from_table<GameRecord>(*table);
    if (checksum_of(games) != info.groups[group].checksum)
      throw InputError("altered or damaged: row group {} does not match its checksum", group);
    int64_t row = info.games_before(group);
    for (GameRecord& game : games) {
      const auto range = std::ranges::upper_bound(info.legacy_values, row, {}, &std::pair<int64_t, int64_t>::second);
      game.legacy_values = range != info.legacy_values.end() && range->first <= row;
      ++row;
    }
    return games;
  });
}

Settings dataset_settings(const Path& folder) {
  const std::vector<Path> files = list_files(folder, kShardExtension);
  return files.empty() ? Settings() : read_shard_info(files.front()).settings;
}

}  // namespace starhop
