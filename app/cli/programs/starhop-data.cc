#include "app/cli/data/commands.h"

int main(int argc, char** argv) {
  using namespace starhop;
  return run_program(argc, argv, data_commands());
}
