#pragma once

#include <malloc.h>

#include "app/cli/common/program.h"

namespace starhop {

// Every step of learning frees its tensors and wants them again, so their pages are not given back to the system.
inline void keep_freed_memory() {
  mallopt(M_MMAP_THRESHOLD, 32 * kMebibyte);
  mallopt(M_TRIM_THRESHOLD, 256 * kMebibyte);
}

void run_bench(CommandLine& command_line);
void run_sweep(CommandLine& command_line);
void run_train(CommandLine& command_line);

inline Commands learn_commands() { return {{"bench", run_bench}, {"sweep", run_sweep}, {"train", run_train}}; }

}  // namespace starhop
