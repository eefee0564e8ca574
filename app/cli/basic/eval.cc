#include <nlohmann/json.hpp>

#include "app/cli/basic/commands.h"
#include "core/support/interrupt.h"
#include "train/jobs/eval_job.h"

namespace starhop {

void run_eval(CommandLine& command_line) {
  EvalConfig config;
  Options options = config.options();
  std::string player;
  std::vector<std::string> against;
  command_line.use(options);
  command_line.add("PLAYER", player, "The player to rate; see docs/players.md", true);
  command_line.add("--against", against, "Opponents, separated by commas [easy,normal,hard]");
  command_line.add_key("--games", "For each opponent and number of seats");
  command_line.add_key("--solution", "From `solve`: one more opponent, which also judges the player's moves");
  command_line.add_job_keys();
  command_line.add_json();
  command_line.parse();
  if (against.empty()) against.assign(kLevelNames.begin(), kLevelNames.end());

  const EvalJob job(config, options, PlayerSpec::parse(player),
                    in_context("--against", [&] { return PlayerSpec::parse_lists(against); }));
  catch_interrupts();
  const EvalReport report = job.run();
  command_line.print(report.json(), report.text());
}

}  // namespace starhop
