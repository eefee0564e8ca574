#pragma once

#include "core/chinese_checkers/position.h"
#include "search/player.h"

namespace starhop::checkers {

// An evaluation can dawdle or go round in circles in a position unlike those it learnt from, as when the others stay at
// home or stand in the way for good. This plays as `search` does until its seat is far ahead, and then races for home
// as if alone. A seat that has stopped making progress is first made to advance, and if that fails races for home too.
std::unique_ptr<Player<Position>> with_finisher(std::unique_ptr<Player<Position>> search);

}  // namespace starhop::checkers
