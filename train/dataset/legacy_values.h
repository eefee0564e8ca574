#pragma once

#include "train/selfplay/game_record.h"

namespace starhop {

// Some searches of Starhop 0.1.0 recorded values that are not a lead. In a game with legacy values, this makes null
// those that the players' names do not show to be sound.
void drop_unsound_values(GameRecord& game, std::string_view game_name);

}  // namespace starhop
