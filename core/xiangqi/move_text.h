// What files of games need to know of moves as text, beyond Position's parse_move() and move_text().
#pragma once

#include "core/xiangqi/position.h"

namespace starhop::xiangqi {

// Whether it has the form of a move in any notation.
bool looks_like_move(std::string_view text);

// As xqbase's PGN reader needs it: H2-E2 for coordinates, and Pc=6 or 三兵平六 for one of several stacked soldiers.
std::string pgn_move_text(const Position& position, Move move, int notation);

}  // namespace starhop::xiangqi
