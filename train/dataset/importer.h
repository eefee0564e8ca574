#pragma once

#include <functional>

#include "train/dataset/game_files.h"

namespace starhop {

struct ImportCounts {
  int64_t games = 0;  // the duplicates included
  int64_t duplicates = 0;
  int64_t rejected = 0;
};

// Hands each sound game to take() in order, with its number. A bad game is reported on stderr and passed over.
ImportCounts import_games(GameFiles files, const std::function<GameRecord(WrittenGame)>& complete,
                          const std::function<void(int64_t, GameRecord&&)>& take);

}  // namespace starhop
