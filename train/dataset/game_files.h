#pragma once

#include <map>

#include "core/support/line_reader.h"
#include "train/dataset/encoding.h"
#include "train/dataset/pgn.h"

namespace starhop {

bool is_pgn_file(const Path& path);
// By its first bytes, unless it is called .jsonl. Any other file of games holds Xiangqi records.
bool is_json_lines(const Path& path);

struct FoundFiles {
  std::vector<Path> files;
  std::map<std::string, int64_t> skipped;  // by format, or else by extension
};

// The files that are named, and those in or below the folders that are, if they hold games. Throws InputError at a
// named file whose format is not read.
FoundFiles find_game_files(std::span<const std::string> paths, const std::string& encoding = "");

// Such as: 2 (.md), 1 (.png).
std::string describe_skipped(const FoundFiles& found);

// What the first game says that it is.
std::string game_in(std::span<const Path> files, const std::string& usual);

// The games of several files, in order. The slow work is left for whoever takes an item, on any thread: parsing a line
// of JSON, or recognising the encoding of a small PGN file.
class GameFiles {
 public:
  struct Item {
    std::string place;
    std::string json;      // or else:
    PgnReader::Game game;  // or else:
    const Path* small_file = nullptr;
  };

  // The files must outlive this. With no `encoding`, that of each PGN file is recognised.
  GameFiles(std::span<const Path> files, std::string encoding) : files_(files), encoding_(std::move(encoding)) {}

  std::optional<Item> next();
  // The next game of the first file, which is PGN.
  std::optional<Item> next_of_pgn();
  std::vector<Item> games_in(const Path& small_file) const;

  // Reads the files through, so that one that cannot be read is refused before anything is written, and returns a
  // description that changes if they do.
  static std::string survey(std::span<const Path> files);

 private:
  std::span<const Path> files_;
  std::string encoding_;
  std::optional<LineReader> lines_;
  DecodedText text_;
  std::optional<PgnReader> pgn_;
  int64_t number_ = 0;
};

}  // namespace starhop
