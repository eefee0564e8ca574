#include "app/cli/common/program.h"
#include "app/cli/learn/commands.h"

int main(int argc, char** argv) {
  using namespace starhop;
  return run_program(argc, argv, {{"bench", run_bench}, {"train", run_train}});
}
