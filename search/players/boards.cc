#include "search/players/boards.h"

#include "search/games.h"

namespace starhop {

bool shares_board(std::string_view rules, const BoardLayout& layout) {
  if (rules == layout.rules) return true;
  bool is_shared = false;
  Games::with(layout.game, [&]<Game G>() {
    if (!std::ranges::contains(G::kRuleNames, rules)) return;
    is_shared = GameTraits<G>::share_board(parse_rules<G>(rules), parse_rules<G>(layout.rules));
  });
  return is_shared;
}

std::string training_command(const BoardLayout& layout) {
  std::string command = fmt::format("{} train", kProgramName);
  if (layout.game != Games::kNames[0]) command += fmt::format(" --game {}", layout.game);
  if (layout.rules != kUsualRules) command += fmt::format(" --rules {}", layout.rules);
  return command + fmt::format(" --seats {}", layout.seats);
}

void require_board(const Path& file, std::string_view game, std::string_view rules, const BoardLayout& layout) {
  if (game == layout.game && !shares_board(rules, layout))
    throw InputError("{}: it was trained for the rules {}, and does not fit the board of {}; `{}` trains one that does",
                     file, quote(rules), layout.rules, training_command(layout));
}

void require_board_of_game(std::string_view rules, const BoardLayout& layout) {
  if (!shares_board(rules, layout))
    throw InputError("games under the rules {} cannot be learnt from with those of {}, which have another board",
                     quote(rules), layout.rules);
}

}  // namespace starhop
