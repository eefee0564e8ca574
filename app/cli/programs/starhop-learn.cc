#include <malloc.h>

#include "app/cli/learn/commands.h"

int main(int argc, char** argv) {
  using namespace starhop;
  // Every step of learning frees its tensors and wants them again, so their pages are not given back to the system.
  mallopt(M_MMAP_THRESHOLD, 32 * kMebibyte);
  mallopt(M_TRIM_THRESHOLD, 256 * kMebibyte);
  return run_program(argc, argv, learn_commands());
}
