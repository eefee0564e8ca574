#include "train/dataset/dataset_writer.h"

#include <xxhash.h>

#include "train/dataset/columns.h"

namespace starhop {
namespace {

// Row groups are what `train --data` shuffles and what a reader must hold at once, so they are kept small.
constexpr size_t kValuesInGroup = 250'000;
constexpr int64_t kBytesInShard = 32 * kMebibyte;

size_t values_in(const GameRecord& game) {
  constexpr size_t kOverhead = 30;
  size_t values = kOverhead + game.moves.size() + game.seat_values.size() * game.seats();
  for (const auto& candidates : game.candidate_moves) values += candidates.size();
  return values;
}

}  // namespace

DatasetWriter::DatasetWriter(Path folder, std::string game, Settings settings, int part, double save_seconds)
    : folder_(std::move(folder)),
      shard_{.game = std::move(game), .settings = std::move(settings), .part = part},
      save_seconds_(save_seconds) {
  if (!is_unused(folder_) && list_files(folder_, kShardExtension).empty())
    throw InputError("{}: it is neither empty nor a dataset; choose another folder", folder_);
  lock_.emplace(folder_, part);
  find_earlier_games();
  AtomicFile::remove_leftovers(folder_, file_prefix());
}

void DatasetWriter::find_earlier_games() {
  for (const Path& file : list_files(folder_, kShardExtension)) {
    const ShardInfo earlier = read_shard_info(file);
    // Starhop 0.1.0 did not record the biases, and all the shards of a job have the same settings.
    std::erase_if(shard_.settings, [&](const auto& setting) {
      return setting.first.ends_with(" biases") && !earlier.settings.contains(setting.first);
    });
    require_same(folder_, earlier.settings, shard_.settings);
    if (earlier.part != shard_.part) continue;
    if (earlier.first != shard_.first) {
      throw InputError("{}: it starts at game {}, but the shards before it hold {}; one is missing or was copied", file,
                       earlier.first, shard_.first);
    }
    shard_.first += earlier.games();
    positions_ += earlier.positions();
  }
}

std::string DatasetWriter::file_prefix() const { return fmt::format("games-{:04}-", shard_.part); }

// The hash keeps two jobs' shards apart in one folder, even if only the timing of their players differed. It comes last
// so that a part's shards sort in order.
std::string DatasetWriter::file_name() const {
  const std::string identity = fmt::format("{}{}", shard_.settings, shard_.groups.front().checksum);
  return fmt::format("{}{:012}-{:016x}{}", file_prefix(), shard_.first, XXH3_64bits(identity.data(), identity.size()),
                     kShardExtension);
}

void DatasetWriter::add(GameRecord&& game) {
  positions_ += std::ssize(game.moves);
  pending_values_ += values_in(game);
  pending_.push_back(std::move(game));
  if (pending_values_ >= kValuesInGroup) write_group();
  if ((file_ && file_->bytes() >= kBytesInShard) || since_saved_.seconds() >= save_seconds_) save();
}

void DatasetWriter::write_group() {
  if (pending_.empty()) return;
  shard_.add_group(pending_);
  if (!file_) file_.emplace(folder_ / file_name(), *schema_of<GameRecord>());
  file_->write_group(*to_table(pending_));
  pending_.clear();
  pending_values_ = 0;
}

void DatasetWriter::save() {
  write_group();
  since_saved_.restart();
  if (!file_) return;
  file_->commit(shard_.to_note());
  file_.reset();
  shard_ = {.game = shard_.game, .settings = shard_.settings, .part = shard_.part, .first = games()};
}

}  // namespace starhop
