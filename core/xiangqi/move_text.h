// What files of games need to know of moves as text, beyond Position's parse_move() and move_text().
#pragma once

#include "core/xiangqi/position.h"

namespace starhop::xiangqi {

// Whether it has the form of a move in any notation.
bool looks_like_move(std::string_view text);

}  // namespace starhop::xiangqi
