#include "train/solve/solve_job.h"

#include <unistd.h>

#include <fstream>

#include "core/support/progress.h"
#include "train/selfplay/pipeline.h"
#include "train/solve/retrograde.h"

namespace starhop {
namespace {

// A container may be allowed less than the machine has.
double usable_memory() {
  const auto physical = static_cast<double>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  double allowed = 0;
  return std::ifstream("/sys/fs/cgroup/memory.max") >> allowed ? std::min(physical, allowed) : physical;
}

void require_room(std::string_view rules, std::string_view what, double needed, double available) {
  constexpr double kGigabyte = 1e9;
  if (needed > available)
    throw InputError("{} needs {:.1f} GB of {}, and there are {:.1f} GB; try a smaller board or fewer marbles", rules,
                     needed / kGigabyte, what, available / kGigabyte);
}

}  // namespace

nlohmann::json SolveReport::json() const {
  return {{"rules", rules},     {"positions", positions}, {"wins", wins},      {"draws", draws},
          {"illegal", illegal}, {"longest", longest},     {"seconds", seconds}};
}

std::string SolveReport::text() const {
  return fmt::format(
      "Solved {} in {:.1f} s: {} positions, {} won by each seat, {} drawn and {} illegal. The longest win takes {} "
      "plies.\n",
      rules, seconds, positions, wins, draws, illegal, longest);
}

SolveReport solve(const JobConfig& job, const Path& out) {
  using checkers::Retrograde;
  if (job.game != ChineseCheckers::kName || !is_diamond(parse_rules<ChineseCheckers>(job.rules)))
    throw InputError("rules: only a diamond can be solved, such as diamond-7-3");
  const checkers::Rules rules = parse_rules<ChineseCheckers>(job.rules);
  const Retrograde::Bytes bytes = Retrograde::bytes_needed(rules);
  require_room(job.rules, "memory", bytes.in_all, usable_memory());
  require_new_file(out);
  require_room(job.rules, "disk space", bytes.table, static_cast<double>(space(absolute(out).parent_path()).available));

  const ThreadLimit threads(job.threads);
  const Stopwatch stopwatch;
  Progress progress;
  Retrograde retrograde(rules);
  const Retrograde::Counts& counts = retrograde.counts();
  while (retrograde.deepen()) {
    const double done = static_cast<double>(counts.decided) / static_cast<double>(counts.positions);
    if (progress.due())
      progress.show(done, fmt::format("ply {}", retrograde.plies()), stopwatch.seconds() * (1 - done) / done);
  }
  retrograde.save(out);

  // Each decided position is a win for seat 0 with one of the two seats to move.
  return {.rules = job.rules,
          .positions = 2 * counts.positions,
          .wins = counts.decided,
          .draws = 2 * (counts.positions - counts.illegal - counts.decided),
          .illegal = 2 * counts.illegal,
          .longest = retrograde.plies() - 1,
          .seconds = stopwatch.seconds()};
}

}  // namespace starhop
