#include "train/arena/game_tags.h"

#include <fmt/chrono.h>

namespace starhop {
namespace {

std::string time_control_of(const PlayerSpec& player) {
  if (player.limits.movetime > 0) return fmt::format("{:g}/move", player.limits.movetime / 1000);
  return player.tc.empty() ? "-" : player.tc;
}

std::string_view termination_of(Ending ending) {
  switch (ending) {
    case Ending::kOutOfTime:
      return "time forfeit";
    case Ending::kForfeit:
      return "rules infraction";
    case Ending::kAdjudicated:
      return "adjudication";
    case Ending::kUnfinished:
      return "unterminated";
    default:
      return "normal";
  }
}

}  // namespace

void add_match_tags(GameRecord& game, const PlayerSpec& red, const PlayerSpec& black) {
  const auto add = [&](std::string_view name, const auto& value) {
    game.tags.push_back(fmt::format("{}={}", name, value));
  };
  add("Event", "Starhop arena");
  add("Date", fmt::format("{:%Y.%m.%d}", std::chrono::system_clock::now()));
  add("Round", game.index + 1);
  const bool is_shared = time_control_of(red) == time_control_of(black);
  add("TimeControl", is_shared ? time_control_of(red) : "?");
  if (!is_shared) {
    add("RedTimeControl", time_control_of(red));
    add("BlackTimeControl", time_control_of(black));
  }
  add("Termination", termination_of(game.ending));
}

}  // namespace starhop
