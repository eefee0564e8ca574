#include "app/cli/data/commands.h"
#include "train/config/job_config.h"
#include "train/jobs/inspect_job.h"

namespace starhop {

void run_inspect(CommandLine& command_line) {
  std::vector<std::string> paths;
  std::string out;
  bool partial = false;
  JobConfig job;
  Options options;
  job.declare(options);
  command_line.use(options);
  command_line.add("PATHS", paths, "A dataset, a tournament, a network, a sweep, or one or more runs", true);
  command_line.add("--out", out, "For runs: the page that draws them together [runs-compared.html]");
  command_line.add_switch("--partial", partial,
                          "For a dataset: it is no error if games are missing, as from one part of a job");
  command_line.add_key("--game", "The game that a dataset must hold");
  command_line.add_key("--threads", "0 is one for each core");
  command_line.add_json();
  command_line.parse();

  const Inspection inspection =
      InspectJob{paths, out, options.given("game") ? job.game : "", partial, job.threads}.run();
  command_line.print(inspection.json, inspection.text);
  if (!inspection.fault.empty()) throw InputError("{}", inspection.fault);
}

}  // namespace starhop
