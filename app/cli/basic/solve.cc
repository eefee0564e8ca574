#include "app/cli/basic/commands.h"
#include "core/support/interrupt.h"
#include "train/solve/solve_job.h"

namespace starhop {

void run_solve(CommandLine& command_line) {
  JobConfig job;
  Options options;
  std::string out;
  job.declare(options);
  command_line.use(options);
  command_line.add_key("--rules", "diamond-M-K: an M x M board with K marbles a seat");
  command_line.add("--out", out, "A new file for the solution, which is then a PLAYER", true);
  command_line.add_key("--threads", "0 is one for each core");
  command_line.add_json();
  command_line.parse();

  catch_interrupts();
  const SolveReport report = solve(job, out);
  command_line.print(report.json(), report.text());
}

}  // namespace starhop
