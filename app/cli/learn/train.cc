#include <nlohmann/json.hpp>

#include "app/cli/learn/commands.h"
#include "train/learner/train_job.h"

namespace starhop {

namespace {

std::string next_steps(const Path& folder, const TrainConfig& config) {
  const JobConfig& job = config.job;
  const std::string player = folder.string() + (config.has_policy() ? ",simulations=200" : ",movetime=3");
  const std::string game = job.game == JobConfig().game ? "" : " --game " + job.game;
  const std::string rules = job.rules == JobConfig().rules ? "" : " --rules " + job.rules;
  const std::string eval = config.network.kind == NetworkKind::kPython ? "python -m starhop eval --model FILE.py:CLASS"
                                                                       : command_name() + " eval";
  const std::string opponent = config.evaluation.solution.empty() ? "hard" : shell_word(config.evaluation.solution);
  return fmt::format("Charts: {}\nTry next: {} {}{} --against {} --games 600\n", folder / "report.html", eval,
                     shell_word(player), game + rules, opponent);
}

}  // namespace

void run_train(CommandLine& command_line) {
  catch_interrupts();
  TrainConfig config;
  Options options = config.options();
  std::string run;
  command_line.use(options);
  command_line.add_config();
  command_line.add("--run", run, "The run's folder, which is resumed if it exists [a folder under runs/]");
  command_line.add_key("--minutes", "The whole run's budget, the final table included");
  command_line.add_key("--data", "Learn from this dataset in place of self-play; may be repeated", "data.path");
  command_line.add_key("--init", "Start from this player's networks");
  command_line.add_key("--best-response", "Train to beat this player, and report how far it can be exploited");
  command_line.add_key("--solution", "From `solve`: measures the networks against perfect play", "evaluation.solution");
  command_line.add_key("--device", "Of learning, and of playing with a policy: auto, cpu or cuda");
  command_line.add_job_keys();
  command_line.add_json();
  command_line.parse();
  config.choose_budget(command_line.overrides("minutes"), command_line.overrides("positions"));

  const TrainJob job(config, options, run);
  const std::optional<RunHistory> history = job.run();
  if (!history) return;
  nlohmann::json summary = history->summary();
  summary["run"] = history->name;
  command_line.print(summary, fmt::format("With {}:\n{}\n{}", job.config().evaluation.search, history->summary_text(),
                                          next_steps(history->name, job.config())));
  if (history->has_failed())
    throw Failure("training {}. {} keeps the strongest networks so far; try a lower learner.rate", history->status(),
                  history->name);
}

}  // namespace starhop
