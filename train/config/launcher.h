// Which part of a job this process is, when many are started together.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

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

  int64_t games_of(int64_t total) const { return (total - number + count - 1) / count; }
  int64_t index_of(int64_t own_game) const { return own_game * count + number; }
};

// The parts that this process sees to, its own first: by torchrun's variables, or else by srun's, or else the whole
// job.
//
// A task of a Slurm array cannot tell whether the others write to its folder, or will run at all. So it gets theirs
// too, to play those that nobody else does. `stored_count` is the number of parts that the folder has already.
std::vector<Part> parts_of_launcher(std::optional<int> stored_count);

}  // namespace starhop
