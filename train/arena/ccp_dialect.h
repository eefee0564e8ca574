#pragma once

#include "core/position_history.h"
#include "search/players/player_spec.h"
#include "train/arena/child_process.h"
#include "train/arena/engine_options.h"
#include "train/arena/go_request.h"

namespace starhop {

// How to speak CCP to an outside engine.
template <Game G>
class CcpDialect {
 public:
  static constexpr std::array kProtocols = {Protocol::kCcp};

  explicit CcpDialect(Protocol /*protocol*/) {}

  // A greeting may end at its first line, so any options are read up to a later answer.
  void greet(ChildProcess& process, const PlayerSpec& spec) {
    const auto read = [&](std::string_view line) { options_.read(line); };
    process.ask("ccp\n", {"ccpok", "id", "protocol"}, spec.timeout, read);
    if (!spec.engine_options.empty()) process.ask("isready\n", {"readyok"}, spec.timeout, read);
  }
  static void find_clock_unit(ChildProcess& /*process*/, const PlayerSpec& /*spec*/) {}

  std::string set_up(const G& position, const Settings& values) const {
    return fmt::format("setoption name Rules value {}\n", rules_name(position)) + options_.commands(values, false);
  }
  static std::string new_game() { return ""; }

  static std::string request(const PositionHistory<G>& history, const Limits& limits) {
    const G& position = history.position();
    const std::string text = position.text();
    return fmt::format("position cells {} player {} ply {}\n{}", split(text)[0], position.to_move(), position.ply(),
                       go_request(limits, position.to_move()));
  }

  static G::Move read_move(const G& position, std::string_view text) { return position.parse_move(text); }

 private:
  EngineOptions options_;
};

}  // namespace starhop
