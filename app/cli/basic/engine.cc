#include <iostream>

#include "app/cli/basic/commands.h"
#include "app/engine/ccp_engine.h"
#include "app/engine/uci_engine.h"
#include "search/games.h"

namespace starhop {

void run_engine(CommandLine& command_line) {
  JobConfig job;
  std::string player = "best";
  Options options;
  job.declare(options);
  options.add("player", player, check_player);
  command_line.use(options);
  command_line.add_key("--player", "Who chooses the moves; see docs/players.md");
  command_line.add_position_keys();
  command_line.add_key("--seed", "Decides every random choice");
  command_line.parse();
  job.settle(options);

  std::ios::sync_with_stdio(false);
  Games::with(job.game, [&]<Game G>() {
    std::conditional_t<GameTraits<G>::kUci, UciEngine<G>, CcpEngine<G>>(job, player).serve(std::cin);
  });
}

}  // namespace starhop
