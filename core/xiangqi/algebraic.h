// Records in the notations of Western chess programs: SAN, and coordinates whose ranks may count from 0 or from 1.
#pragma once

#include "core/xiangqi/position.h"

namespace starhop::xiangqi {

// Whether it is such a move, with a piece's letter or an origin. A bare square would pass for too much else.
bool looks_algebraic(std::string_view word);

// If a game's moves are written so, this rewrites them as Position::parse_move() reads them. Only the whole game shows
// how its ranks are counted. Throws InputError if it is legal neither way, or both.
void respell_algebraic(const Position& start, std::vector<std::string>& moves);

}  // namespace starhop::xiangqi
