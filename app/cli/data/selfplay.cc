#include <nlohmann/json.hpp>

#include "app/cli/data/commands.h"
#include "core/support/interrupt.h"
#include "core/support/progress.h"
#include "train/jobs/selfplay_job.h"

namespace starhop {

void run_selfplay(CommandLine& command_line) {
  SelfplayConfig config;
  Options options = config.options();
  std::string out;
  std::string shard;
  command_line.use(options);
  command_line.add_config();
  command_line.add_key("--player", "Who plays; repeat it for a mixed table", "players");
  command_line.add_key("--games", "In the whole job");
  command_line.add("--out", out, "The dataset's folder, which is resumed if it exists", true);
  command_line.add("--shard", shard,
                   "I/N: play part I of the job, counting from 0 [from torchrun's or Slurm's variables]");
  command_line.add_key("--starts",
                       "A file of positions to start from, or a dataset to start from the middle of its games");
  command_line.add_key("--opening", "Rounds of random moves that each game begins with");
  command_line.add_key("--epsilon", "The chance of a uniformly drawn move");
  command_line.add_key("--temperature", "Draw from the softmax of the moves' scores, in moves of lead");
  command_line.add_key_switch("--play-on", "Go on after the first win until every seat has finished, as training does");
  command_line.add_key_switch("--seat-values", "Record every seat's value");
  command_line.add_key_switch("--candidates", "Record the root moves' scores and visits");
  command_line.add_job_keys();
  command_line.add_json();
  command_line.parse();
  std::optional<Part> part;
  if (!shard.empty()) part = in_context("--shard", [&] { return Part::parse(shard); });

  const SelfplayJob job(config, options, PlayerSpec::parse_all(config.players), out, part);
  catch_interrupts();
  const SelfplayReport report = job.run();
  command_line.print(
      report.json(),
      fmt::format("{}: {} games and {} positions, made at {} positions/s\n", out, report.games, report.positions,
                  abbreviate(static_cast<double>(report.new_positions) / report.seconds)));
}

}  // namespace starhop
