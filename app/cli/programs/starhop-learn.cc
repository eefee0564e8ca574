#include "app/cli/learn/commands.h"

int main(int argc, char** argv) {
  using namespace starhop;
  keep_freed_memory();
  return run_program(argc, argv, learn_commands());
}
