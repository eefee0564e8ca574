#pragma once

#include "app/cli/common/command_line.h"

namespace starhop {

void run_engine(CommandLine& command_line);
void run_eval(CommandLine& command_line);
void run_perft(CommandLine& command_line);
void run_show(CommandLine& command_line);

}  // namespace starhop
