#include <nlohmann/json.hpp>

#include "app/cli/data/commands.h"
#include "core/support/interrupt.h"
#include "train/jobs/arena_job.h"

namespace starhop {

void run_arena(CommandLine& command_line) {
  ArenaConfig config;
  Options options = config.options();
  std::vector<std::string> operands;
  std::string out;
  command_line.use(options);
  command_line.add("PLAYERS", operands, "Two or more players, or one YAML file; see docs/arena.md", true);
  command_line.add("--out", out, "A folder for the games and reports, which is resumed if it exists");
  command_line.add_key("--games", "For each number of seats, rounded up a little so that all play alike");
  command_line.add_key("--format", "round-robin, or gauntlet for the first player against the rest");
  command_line.add_key("--movetime", "Milliseconds, for players with no limit of their own");
  command_line.add_key("--tc", "[MOVES/]SECONDS[+INCREMENT]: a clock for each player with no time limit of its own");
  command_line.add_key("--engine-log", "A file for all that is said to and by outside engines", "engine_log");
  command_line.add_key("--opening", "Rounds of random moves that each opening is made of");
  command_line.add_key("--openings", "A file of positions to start from, or a book as EPD or PGN");
  command_line.add_key(
      "--resign",
      "MOVES,SCORE: a seat wins once all have agreed for so many moves that it leads by so many hundredths");
  command_line.add_key(
      "--draw", "AFTER,MOVES,SCORE: from round AFTER, a draw once all scores have been that small for so many moves");
  command_line.add_key("--anchor", "The player rated 0; the last if not given");
  command_line.add_key("--sprt", "ELO0,ELO1: stop once the first player's lead is known to be one or the other",
                       "sprt.elo");
  command_line.add_set();
  command_line.add_job_keys();
  command_line.add_json();
  command_line.parse_arguments();
  if (operands.size() == 1 && !is_yaml_file(operands[0]))
    throw InputError("an arena needs two or more players, or one YAML file");
  if (operands.size() > 1) options.set("players", operands);
  command_line.apply_keys(operands.size() == 1 ? operands[0] : "");

  const ArenaJob job(config, options, PlayerSpec::parse_all(config.players), out);
  catch_interrupts();
  const ArenaReport report = job.run();
  command_line.print(report.json(),
                     report.text() + (out.empty() ? "" : fmt::format("Report: {}\n", Path(out) / "report.html")));
}

}  // namespace starhop
