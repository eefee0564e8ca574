#include "app/cli/common/program.h"
#include "app/cli/data/commands.h"

int main(int argc, char** argv) {
  using namespace starhop;
  return run_program(argc, argv,
                     {{"arena", run_arena},
                      {"export", run_export},
                      {"import", run_import},
                      {"inspect", run_inspect},
                      {"play", run_play},
                      {"selfplay", run_selfplay}});
}
