#pragma once

#include "core/chinese_checkers/position.h"
#include "search/limits.h"

namespace starhop::checkers {

// The first move of the quickest way home that a beam search finds with the other seats standing still. It never
// returns the mover's marbles to holes that they have stood on together, so following it cannot go round in circles.
// Empty if every move would.
std::optional<Move> solitaire_move(std::span<const Position> history, Budget& budget);

}  // namespace starhop::checkers
