#pragma once

#include "app/cli/common/program.h"

namespace starhop {

void run_engine(CommandLine& command_line);
void run_eval(CommandLine& command_line);
void run_perft(CommandLine& command_line);
void run_show(CommandLine& command_line);
void run_solve(CommandLine& command_line);

inline Commands basic_commands() {
  return {{"engine", run_engine}, {"eval", run_eval}, {"perft", run_perft}, {"show", run_show}, {"solve", run_solve}};
}

}  // namespace starhop
