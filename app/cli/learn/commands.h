#pragma once

#include "app/cli/common/command_line.h"

namespace starhop {

void run_bench(CommandLine& command_line);
void run_sweep(CommandLine& command_line);
void run_train(CommandLine& command_line);

}  // namespace starhop
