#include "train/dataset/game_files.h"

#include <absl/strings/ascii.h>
#include <absl/strings/strip.h>
#include <xxhash.h>

#include "core/support/interrupt.h"
#include "search/games.h"
#include "train/dataset/json_game.h"
#include "train/dataset/record_formats.h"

namespace starhop {
namespace {

constexpr uint64_t kLargestPgnFile = 512 * kMebibyte;
constexpr uint64_t kLargestSmallFile = 16'384;

}  // namespace

namespace {

bool has_extension(const Path& path, std::string_view extension) {
  return equal_ignoring_case(path.extension().string(), extension);
}

std::string first_bytes(const Path& path) {
  std::string bytes(4096, '\0');
  bytes.resize(std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes)).gcount());
  return bytes;
}

bool starts_as_json(std::string_view bytes) {
  bytes = trim(absl::StripPrefix(bytes, "\ufeff"));
  return bytes.starts_with('{') && trim(bytes.substr(1)).starts_with('"');
}

// For a file in a folder, which may be anything.
bool holds_games(const Path& path, std::string_view bytes, const std::string& encoding) {
  if (is_pgn_file(path) || has_extension(path, ".jsonl")) return true;
  if (starts_as_json(bytes)) return bytes.substr(0, bytes.find('\n')).contains("\"moves\"");
  try {
    const bool is_cut = bytes.size() < file_size(path);  // perhaps within a character
    return looks_like_record(decode_text(is_cut ? bytes.substr(0, bytes.rfind(' ')) : bytes, encoding).utf8);
  } catch (const InputError&) {
    return looks_like_record(bytes);
  }
}

void add_folder(const Path& folder, const std::string& encoding, FoundFiles& found) {
  std::vector<Path> files;
  for (auto entry = std::filesystem::recursive_directory_iterator(folder); entry != std::default_sentinel; ++entry) {
    const Path& path = entry->path();
    if (!entry->is_regular_file() || path.filename().string().starts_with('.')) continue;
    const std::string bytes = first_bytes(path);
    if (const std::string_view format = unread_format(bytes); !format.empty()) {
      ++found.skipped[fmt::format("{}, a format that is not read", format)];
    } else if (holds_games(path, bytes, encoding)) {
      files.push_back(path);
    } else {
      ++found.skipped[path.has_extension() ? absl::AsciiStrToLower(path.extension().string()) : "no extension"];
    }
  }
  if (files.empty())
    throw InputError("{}: it holds no files of games{}{}", folder, found.skipped.empty() ? "" : ", only ",
                     describe_skipped(found));
  std::ranges::sort(files);
  found.files.append_range(files);
}

}  // namespace

bool is_pgn_file(const Path& path) { return has_extension(path, ".pgn") || has_extension(path, ".pgns"); }

bool is_json_lines(const Path& path) { return has_extension(path, ".jsonl") || starts_as_json(first_bytes(path)); }

std::string describe_skipped(const FoundFiles& found) {
  std::vector<std::string> kinds;
  for (const auto& [kind, count] : found.skipped) kinds.push_back(fmt::format("{} ({})", count, kind));
  return fmt::to_string(fmt::join(kinds, ", "));
}

FoundFiles find_game_files(std::span<const std::string> paths, const std::string& encoding) {
  FoundFiles found;
  for (const Path path : paths) {
    if (!exists(path)) throw InputError("{}: there is no such file or folder", path);
    if (is_directory(path)) {
      add_folder(path, encoding, found);
      continue;
    }
    if (!is_regular_file(path)) throw InputError("{}: it is not a plain file", path);
    if (const std::string_view format = unread_format(first_bytes(path)); !format.empty())
      throw InputError("{}: it is {}, a format that is not read; export it as PGN", path, format);
    found.files.push_back(path);
  }
  return found;
}

std::string game_in(std::span<const Path> files, const std::string& usual) try {
  if (!is_json_lines(files[0])) return std::string(Xiangqi::kName);
  const auto first = GameFiles(files.first(1), "").next();
  return first ? std::string(Games::kNames[parse_choice(parse_json_game(first->json).game, Games::kNames)]) : usual;
} catch (const InputError&) {
  return usual;
}

std::optional<GameFiles::Item> GameFiles::next() {
  for (; !files_.empty(); files_ = files_.subspan(1)) {
    if (pgn_ || (!lines_ && !is_json_lines(files_.front()))) {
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
    text_.utf8 = as_pgn(std::move(text_.utf8));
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
    if (!is_json_lines(file)) {
      add(read_file(file, kLargestPgnFile));
    } else {
      for (LineReader reader(file); const auto line = reader.next();) add(*line);
    }
  }
  return fmt::format("{} ({:016x})", files.size(), hash);
}

}  // namespace starhop
