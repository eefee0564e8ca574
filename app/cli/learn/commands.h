#pragma once

#include "app/cli/common/program.h"

namespace starhop {

void run_bench(CommandLine& command_line);
void run_sweep(CommandLine& command_line);
void run_train(CommandLine& command_line);

inline Commands learn_commands() { return {{"bench", run_bench}, {"sweep", run_sweep}, {"train", run_train}}; }

}  // namespace starhop
