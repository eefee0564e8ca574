#include "train/dataset/importer.h"

#include <set>

#include "core/support/log.h"
#include "train/dataset/json_game.h"
#include "train/selfplay/distinct_games.h"
#include "train/selfplay/pipeline.h"

namespace starhop {
namespace {

struct Entry {
  GameFiles::Item source;
  GameRecord game;
  bool has_index = false;
  std::vector<std::string> unknown_keys;
  std::string fault;
};

using Entries = std::vector<Entry>;
using Items = std::vector<GameFiles::Item>;

std::optional<Items> next_batch(GameFiles& files) {
  constexpr size_t kBytesInBatch = 128 * size_t{1024};
  throw_if_interrupted();
  Items items;
  for (size_t bytes = 0; bytes < kBytesInBatch;) {
    auto item = files.next();
    if (!item) break;
    bytes += sizeof(Entry) + item->json.size() + std::span(item->game.written.texts.moves).size_bytes();
    items.push_back(std::move(*item));
  }
  return items.empty() ? std::nullopt : std::optional(std::move(items));
}

Entries entries_of(Items items, const GameFiles& files) {
  Entries entries;
  for (GameFiles::Item& item : items) {
    if (item.small_file == nullptr) {
      entries.push_back({std::move(item)});
    } else {
      for (GameFiles::Item& game : files.games_in(*item.small_file)) entries.push_back({std::move(game)});
    }
  }
  return entries;
}

}  // namespace

ImportCounts import_games(GameFiles files, const std::function<GameRecord(WrittenGame)>& complete,
                          const std::function<void(int64_t, GameRecord&&)>& take) {
  constexpr size_t kMostKeysNamed = 20;
  ImportCounts counts;
  DistinctGames distinct;
  std::set<std::string> unknown_keys;
  const auto read = [&](Items items) {
    Entries entries = entries_of(std::move(items), files);
    for (Entry& entry : entries) {
      try {
        GameFiles::Item& source = entry.source;
        if (!source.game.fault.empty()) throw InputError("{}", source.game.fault);
        WrittenGame written = source.json.empty() ? std::move(source.game.written) : parse_json_game(source.json);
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
      4, [&] { return next_batch(files); }, read,
      [&](Entries entries) {
        for (Entry& entry : entries) {
          if (!entry.fault.empty()) {
            write_log("{}: rejected: {}\n", entry.source.place, entry.fault);
            ++counts.rejected;
            continue;
          }
          for (const std::string& key : entry.unknown_keys)
            if (unknown_keys.size() < kMostKeysNamed && unknown_keys.insert(key).second)
              write_log("{}: a dataset has no column {}, so that is left out\n", entry.source.place, quote(key));
          if (!entry.has_index) entry.game.index = counts.games;
          distinct.add(entry.game.fingerprint());
          take(counts.games++, std::move(entry.game));
        }
      });
  counts.duplicates = counts.games - distinct.count();
  return counts;
}

}  // namespace starhop
