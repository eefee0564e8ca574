#pragma once

#include "search/players/player_spec.h"
#include "train/selfplay/game_record.h"

namespace starhop {

// Adds PGN's Event, Date, Round, TimeControl and Termination to a game of two seats that has just ended.
void add_match_tags(GameRecord& game, const PlayerSpec& red, const PlayerSpec& black);

}  // namespace starhop
