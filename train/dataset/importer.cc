#include "train/dataset/importer.h"

#include <xxhash.h>

#include <set>

#include "core/support/line_reader.h"
#include "train/selfplay/distinct_games.h"
#include "train/selfplay/pipeline.h"

namespace starhop {
namespace {

struct Entry {
  std::string place;
  std::string line;
  GameRecord game;
  bool has_index = false;
  std::vector<std::string> unknown_keys;
  std::string fault;
};

using Entries = std::vector<Entry>;

// The lines of several files, a batch at a time.
class EntrySource {
 public:
  explicit EntrySource(std::span<const Path> files) : files_(files) {}

  std::optional<Entries> next() {
    constexpr size_t kBytesInBatch = 128 * size_t{1024};
    throw_if_interrupted();
    Entries entries;
    for (size_t bytes = 0; bytes < kBytesInBatch && !files_.empty();) {
      if (!reader_) reader_.emplace(files_.front());
      if (const auto line = reader_->next()) {
        bytes += sizeof(Entry) + entries.emplace_back(reader_->place(), std::string(*line)).line.size();
      } else {
        reader_.reset();
        files_ = files_.subspan(1);
      }
    }
    return entries.empty() ? std::nullopt : std::optional(std::move(entries));
  }

 private:
  std::span<const Path> files_;
  std::optional<LineReader> reader_;
};

}  // namespace

std::string survey_text_files(std::span<const Path> files) {
  uint64_t hash = 0;
  int64_t lines = 0;
  for (const Path& file : files) {
    LineReader reader(file);
    for (; const auto line = reader.next(); ++lines) {
      throw_if_interrupted();
      hash = XXH3_64bits_withSeed(line->data(), line->size(), hash);
    }
  }
  return fmt::format("{} lines ({:016x})", lines, hash);
}

ImportCounts import_games(std::span<const Path> files, const std::function<GameRecord(WrittenGame)>& complete,
                          const std::function<void(int64_t, GameRecord&&)>& take) {
  constexpr size_t kMostKeysNamed = 20;
  EntrySource source(files);
  ImportCounts counts;
  DistinctGames distinct;
  std::set<std::string> unknown_keys;
  const auto read = [&](Entries entries) {
    for (Entry& entry : entries) {
      try {
        WrittenGame written = WrittenGame::parse(entry.line);
        entry.has_index = written.has_index;
        entry.unknown_keys = std::move(written.unknown_keys);
        entry.game = complete(std::move(written));
      } catch (const InputError& error) {
        entry.fault = error.what();
      }
    }
    return entries;
  };
  run_in_order(
      4, [&] { return source.next(); }, read,
      [&](Entries entries) {
        for (Entry& entry : entries) {
          if (!entry.fault.empty()) {
            fmt::print(stderr, "{}: rejected: {}\n", entry.place, entry.fault);
            ++counts.rejected;
            continue;
          }
          for (const std::string& key : entry.unknown_keys)
            if (unknown_keys.size() < kMostKeysNamed && unknown_keys.insert(key).second)
              fmt::print(stderr, "{}: a dataset has no column {}, so that is left out\n", entry.place, quote(key));
          if (!entry.has_index) entry.game.index = counts.games;
          distinct.add(entry.game.fingerprint());
          take(counts.games++, std::move(entry.game));
        }
      });
  counts.duplicates = counts.games - distinct.count();
  return counts;
}

}  // namespace starhop
