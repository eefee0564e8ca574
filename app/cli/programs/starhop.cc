#include "app/cli/basic/commands.h"
#include "app/cli/common/program.h"

int main(int argc, char** argv) {
  using namespace starhop;
  return run_program(argc, argv,
                     {{"engine", run_engine}, {"eval", run_eval}, {"perft", run_perft}, {"show", run_show}});
}
