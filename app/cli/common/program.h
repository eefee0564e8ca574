// Starhop is three programs, so that a command loads only the libraries it needs: `starhop` itself, `starhop-data` with
// Parquet, and `starhop-learn` with LibTorch too. Each hands a command that is not its own to the right sibling.
#pragma once

#include "app/cli/common/command_line.h"

namespace starhop {

using Commands = std::map<std::string_view, void (*)(CommandLine&)>;

enum class Siblings : uint8_t { kInSameFolder, kNone };

// Returns the exit status.
int run_program(int argc, char** argv, const Commands& own_commands, Siblings siblings = Siblings::kInSameFolder);

}  // namespace starhop
