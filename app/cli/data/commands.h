#pragma once

#include "app/cli/common/program.h"

namespace starhop {

void run_analyze(CommandLine& command_line);
void run_arena(CommandLine& command_line);
void run_export(CommandLine& command_line);
void run_import(CommandLine& command_line);
void run_inspect(CommandLine& command_line);
void run_play(CommandLine& command_line);
void run_selfplay(CommandLine& command_line);

inline Commands data_commands() {
  return {{"analyze", run_analyze}, {"arena", run_arena}, {"export", run_export},    {"import", run_import},
          {"inspect", run_inspect}, {"play", run_play},   {"selfplay", run_selfplay}};
}

}  // namespace starhop
