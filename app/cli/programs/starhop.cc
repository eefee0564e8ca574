#include "app/cli/basic/commands.h"

int main(int argc, char** argv) {
  using namespace starhop;
  return run_program(argc, argv, basic_commands());
}
