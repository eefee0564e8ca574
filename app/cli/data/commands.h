#pragma once

#include "app/cli/common/command_line.h"

namespace starhop {

void run_arena(CommandLine& command_line);
void run_export(CommandLine& command_line);
void run_import(CommandLine& command_line);
void run_inspect(CommandLine& command_line);
void run_play(CommandLine& command_line);
void run_selfplay(CommandLine& command_line);

}  // namespace starhop
