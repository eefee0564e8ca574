#pragma once

#include "core/chinese_checkers/position.h"
#include "search/player.h"

namespace starhop::checkers {

// An evaluation can go round in circles in a position unlike those it learnt from, as when strangers stand in the way
// for good. This plays as `search` does until it notices that. Then it has the search advance, and if that fails it
// follows a plan for filling its target.
std::unique_ptr<Player<Position>> with_finisher(std::unique_ptr<Player<Position>> search);

}  // namespace starhop::checkers
