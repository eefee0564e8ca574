// The program that starhop_add_game() builds.
#include "app/cli/basic/commands.h"
#include "app/cli/data/commands.h"
#include "app/cli/learn/commands.h"
#include "train/learner/torch/torch_evaluator.h"

int main(int argc, char** argv) {
  using namespace starhop;
  keep_freed_memory();
  open_evaluator = TorchEvaluator::open;
  const Commands commands = {{"analyze", run_analyze}, {"arena", run_arena},   {"engine", run_engine},
                             {"eval", run_eval},       {"export", run_export}, {"import", run_import},
                             {"inspect", run_inspect}, {"perft", run_perft},   {"selfplay", run_selfplay},
                             {"show", run_show},       {"sweep", run_sweep},   {"train", run_train}};
  return run_program(argc, argv, commands, Siblings::kNone);
}
