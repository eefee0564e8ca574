#pragma once

#include "search/player.h"

namespace starhop {

// Thrown by a player that gives no move because its own rules call the game drawn. It is a forfeit unless the position
// bears the claim out, or any player could escape a loss by refusing to move.
struct DrawClaim : Forfeit {
  using Forfeit::Forfeit;
};

template <Game G>
bool may_claim_draw(const G& position) {
  if constexpr (requires { position.may_claim_draw(); }) return position.may_claim_draw();
  return false;
}

}  // namespace starhop
