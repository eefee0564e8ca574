#pragma once

#include "train/dataset/dataset.h"

namespace starhop {

enum class ExportFormat : uint8_t { kPositions, kJsonLines, kPgn };
inline constexpr std::array<std::string_view, 3> kExportFormatNames = {"positions", "jsonl", "pgn"};

// Writes a dataset as one file.
struct ExportJob {
  ExportFormat format = ExportFormat::kPositions;
  bool unique = false;    // of positions
  double validation = 0;  // likewise
  int notation = 0;
  std::string encoding;  // of PGN; empty for UTF-8

  // Throws InputError if the game has no such format, or the file exists.
  void check(std::string_view game, const Path& out) const;
  // Returns the number of rows.
  int64_t run(const Dataset& dataset, const Path& out) const;
};

}  // namespace starhop
