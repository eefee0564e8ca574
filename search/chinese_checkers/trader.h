#pragma once

#include "core/chinese_checkers/position.h"
#include "search/player.h"

namespace starhop::checkers {

// Marbles left at home count towards filling the opposite seat's target, so that seat need not bring all its own. A
// network expects them to leave. With four seats or six, this shows the search a board on which the opposite seat owns
// them, and has given its rearmost marbles in exchange.
std::unique_ptr<Player<Position>> with_trades(std::unique_ptr<Player<Position>> search);

}  // namespace starhop::checkers
