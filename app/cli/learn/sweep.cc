#include <nlohmann/json.hpp>

#include "app/cli/learn/commands.h"
#include "core/support/interrupt.h"
#include "train/learner/sweep_job.h"

namespace starhop {

void run_sweep(CommandLine& command_line) {
  SweepConfig config;
  Options options = config.options();
  std::string baseline_file;
  std::string out;
  command_line.use(options);
  command_line.add("CONFIG", baseline_file, "A YAML file of training settings for the baseline");
  command_line.add("--set", config.common, "KEY=VALUE for every run; may be repeated");
  command_line.add("--try", config.variants,
                   "KEY=VALUE, or several with spaces between, to compare with the baseline; may be repeated", true);
  command_line.add("--out", out, "A folder for the report and the runs, which are resumed if they exist", true);
  command_line.add_key("--game", "chinese-checkers or xiangqi");
  command_line.add_key("--seeds", "Runs of each variant");
  command_line.add_key("--games", "In the tournament between the runs, for each number of seats");
  command_line.add_key("--search", "A PLAYER's options for that tournament [evaluation.progress_search]");
  command_line.add_key("--threads", "0 is one for each core");
  command_line.add_json();
  command_line.parse();
  config.baseline_file = baseline_file;

  const SweepJob job(config, out);
  catch_interrupts();
  if (const std::optional<SweepReport> report = job.run()) command_line.print(report->json(), report->text(out));
}

}  // namespace starhop
