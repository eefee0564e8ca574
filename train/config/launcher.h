// Which part of a job this process is, when many are started together.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace starhop {

// Empty if the variable is not set. Throws InputError unless it is from 0 to `most`.
std::optional<int> environment_number(const char* name, int most);

// Part I of N is the games whose index leaves I when divided by N.
struct Part {
  int number = 0;
  int count = 1;

  // From I/N.
  static Part parse(std::string_view text);
  static std::optional<Part> of_torchrun();
  // By torchrun's variables, or else by Slurm's for a job array and for srun. The whole job if none is set.
  static Part of_launcher();

  int64_t games_of(int64_t total) const { return (total - number + count - 1) / count; }
  int64_t index_of(int64_t own_game) const { return own_game * count + number; }
};

}  // namespace starhop
