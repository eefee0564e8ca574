#include "train/config/launcher.h"

#include <cstdlib>

#include "core/support/text.h"

namespace starhop {
namespace {

constexpr int kMostParts = 10'000;

std::optional<Part> part_in(const char* number_name, const char* count_name) {
  const auto count = environment_number(count_name, kMostParts);
  const auto number = count ? environment_number(number_name, INT32_MAX) : std::nullopt;
  if (!number) return std::nullopt;
  if (*number >= *count) throw InputError("{} is {}, but {} is {}", number_name, *number, count_name, *count);
  return Part{*number, *count};
}

}  // namespace

std::optional<int> environment_number(const char* name, int most) {
  const char* text = std::getenv(name);
  if (text == nullptr) return std::nullopt;
  return in_context(name, [&] { return parse_number(text, 0, most); });
}

Part Part::parse(std::string_view text) {
  const size_t slash = text.find('/');
  if (slash == std::string_view::npos) throw InputError("write I/N, with I from 0 to N-1, such as 0/4");
  const int count = in_context("N", [&] { return parse_number(text.substr(slash + 1), 1, kMostParts); });
  return {in_context("I", [&] { return parse_number(text.substr(0, slash), 0, count - 1); }), count};
}

std::optional<Part> Part::of_torchrun() { return part_in("RANK", "WORLD_SIZE"); }

std::vector<Part> parts_of_launcher(std::optional<int> stored_count) {
  // SLURM_NTASKS is set for a batch script too, where just one process runs.
  const auto rank = Part::of_torchrun();
  const Part task = rank ? *rank : part_in("SLURM_PROCID", "SLURM_STEP_NUM_TASKS").value_or(Part{});
  const auto id = environment_number("SLURM_ARRAY_TASK_ID", INT32_MAX);
  if (!id) return {task};

  int jobs = std::max(environment_number("SLURM_ARRAY_TASK_COUNT", kMostParts).value_or(1), 1);
  if (stored_count >= task.count && *stored_count % task.count == 0) jobs = *stored_count / task.count;
  // In a list such as 1,2,9 two tasks may start at one part, and the later moves on to the next.
  const int first = std::min(environment_number("SLURM_ARRAY_TASK_MIN", INT32_MAX).value_or(0), *id);
  const int step = std::max(environment_number("SLURM_ARRAY_TASK_STEP", INT32_MAX).value_or(1), 1);
  const int own = (*id - first) / step % jobs;
  std::vector<Part> parts(jobs);
  for (int i = 0; i < jobs; ++i) parts[i] = {(own + i) % jobs * task.count + task.number, jobs * task.count};
  return parts;
}

}  // namespace starhop
