// Rules may share a board. A network then plays all of them, and a dataset may mix them.
#pragma once

#include "core/board_layout.h"
#include "core/support/files.h"

namespace starhop {

// Whether those rules of the layout's game are played on its board.
bool shares_board(std::string_view rules, const BoardLayout& layout);

std::string training_command(const BoardLayout& layout);

// Throws InputError if a network that was trained for this game under these rules is for another board.
void require_board(const Path& file, std::string_view game, std::string_view rules, const BoardLayout& layout);

// Throws InputError if a game under these rules is on another board.
void require_board_of_game(std::string_view rules, const BoardLayout& layout);

}  // namespace starhop
