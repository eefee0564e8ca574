#include "train/dataset/game_files.h"

#include <xxhash.h>

#include "core/support/interrupt.h"

namespace starhop {
namespace {

constexpr uint64_t kLargestPgnFile = 512 * kMebibyte;
constexpr uint64_t kLargestSmallFile = 16'384;

}  // namespace

bool is_pgn_file(const Path& path) { return equal_ignoring_case(path.extension().string(), ".pgn"); }

std::vector<Path> find_game_files(std::span<const std::string> paths) {
  std::vector<Path> files;
  for (const Path path : paths) {
    if (!exists(path)) throw InputError("{}: there is no such file or folder", path);
    if (is_regular_file(path)) {
      files.push_back(path);
      continue;
    }
    if (!is_directory(path)) throw InputError("{}: it is not a plain file", path);
    std::vector<Path> found;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(path)) {
      const bool holds_games = is_pgn_file(entry) || equal_ignoring_case(entry.path().extension().string(), ".jsonl");
      if (holds_games && entry.is_regular_file() && !entry.path().filename().string().starts_with('.'))
        found.push_back(entry);
    }
    if (found.empty()) throw InputError("{}: it holds no .pgn or .jsonl files", path);
    std::ranges::sort(found);
    files.insert(files.end(), found.begin(), found.end());
  }
  return files;
}

std::optional<GameFiles::Item> GameFiles::next() {
  for (; !files_.empty(); files_ = files_.subspan(1)) {
    if (pgn_ || (!lines_ && is_pgn_file(files_.front()))) {
      if (!pgn_ && file_size(files_.front()) <= kLargestSmallFile)
        return Item{.small_file = std::exchange(files_, files_.subspan(1)).data()};
      if (auto item = next_of_pgn()) return item;
      pgn_.reset();
    } else {
      if (!lines_) lines_.emplace(files_.front());
      if (const auto line = lines_->next()) return Item{lines_->place(), std::string(*line)};
      lines_.reset();
    }
  }
  return std::nullopt;
}

std::vector<GameFiles::Item> GameFiles::games_in(const Path& small_file) const {
  std::vector<Item> games;
  for (GameFiles one({&small_file, 1}, encoding_); auto game = one.next_of_pgn();) games.push_back(std::move(*game));
  return games;
}

std::optional<GameFiles::Item> GameFiles::next_of_pgn() {
  const Path& file = files_.front();
  if (!pgn_) {
    number_ = 0;
    try {
      text_ = decode_text(read_file(file, kLargestPgnFile), encoding_);
    } catch (const InputError& error) {
      pgn_.emplace("");
      return Item{.place = file, .game = {.fault = error.what()}};
    }
    pgn_.emplace(text_.utf8);
  }
  auto game = pgn_->next();
  if (!game) return std::nullopt;
  for (const auto* texts : {&game->written.record.players, &game->written.record.tags})
    for (const std::string& text : *texts)
      if (text_.is_garbled(text))
        game->fault = fmt::format("{} has bytes that are not {}; mend them, or name another --encoding", quote(text),
                                  text_.encoding);
  // A wrong guess at the encoding shows up as a bad move, so the guess is named.
  const std::string read_as = text_.encoding == "UTF-8" ? "" : fmt::format(" (read as {})", text_.encoding);
  return Item{.place = fmt::format("{}{}: game {}", file.native(), read_as, ++number_), .game = std::move(*game)};
}

std::string GameFiles::survey(std::span<const Path> files) {
  uint64_t hash = 0;
  const auto add = [&](std::string_view text) {
    throw_if_interrupted();
    hash = XXH3_64bits_withSeed(text.data(), text.size(), hash);
  };
  for (const Path& file : files) {
    if (is_pgn_file(file)) {
      add(read_file(file, kLargestPgnFile));
    } else {
      for (LineReader reader(file); const auto line = reader.next();) add(*line);
    }
  }
  return fmt::format("{} ({:016x})", files.size(), hash);
}

}  // namespace starhop
