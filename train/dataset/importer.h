#pragma once

#include <functional>

#include "core/support/files.h"
#include "train/dataset/json_game.h"

namespace starhop {

struct ImportCounts {
  int64_t games = 0;  // the duplicates included
  int64_t duplicates = 0;
  int64_t rejected = 0;
};

// Reads the files through, so that one that is not text is refused before anything is written, and returns a
// description that changes if their lines do.
std::string survey_text_files(std::span<const Path> files);

// Hands each sound game to take() in order, with its number. A bad game is reported on stderr and passed over.
ImportCounts import_games(std::span<const Path> files, const std::function<GameRecord(WrittenGame)>& complete,
                          const std::function<void(int64_t, GameRecord&&)>& take);

}  // namespace starhop
