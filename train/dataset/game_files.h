#pragma once

#include "core/support/line_reader.h"
#include "train/dataset/encoding.h"
#include "train/dataset/pgn.h"

namespace starhop {

bool is_pgn_file(const Path& path);

// The files that are named, and the PGN and JSON Lines files in or below the folders that are.
std::vector<Path> find_game_files(std::span<const std::string> paths);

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
