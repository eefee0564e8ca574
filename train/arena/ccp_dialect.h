#pragma once

#include "core/position_history.h"
#include "search/players/player_spec.h"
#include "train/arena/child_process.h"

namespace starhop {

// How to speak CCP to an outside engine.
template <Game G>
class CcpDialect {
 public:
  static constexpr std::array kProtocols = {Protocol::kCcp};

  explicit CcpDialect(Protocol /*protocol*/) {}

  static void greet(ChildProcess& process, double seconds) {
    process.ask("ccp\n", {"ccpok", "id", "protocol"}, seconds);
  }
  static std::string set_up(const G& position) {
    return fmt::format("setoption name Rules value {}\n", rules_name(position));
  }
  static std::string new_game() { return ""; }

  static std::string request(const PositionHistory<G>& history, const Limits& limits) {
    const G& position = history.position();
    const std::string text = position.text();
    return fmt::format("position cells {} player {} ply {}\n{}\n", split(text)[0], position.to_move(), position.ply(),
                       limits.go_command());
  }

  static G::Move read_move(const G& position, std::string_view text) { return position.parse_move(text); }
};

}  // namespace starhop
