// A game as one line of JSON: the dataset's columns, with the moves written out.
#pragma once

#include "train/dataset/written_game.h"

namespace starhop {

WrittenGame parse_json_game(std::string_view line);
std::string json_line(std::string_view game, const GameRecord& record, const MoveTexts& texts);

}  // namespace starhop
