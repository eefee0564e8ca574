#include "train/dataset/coverage.h"

#include <map>

#include "train/config/launcher.h"

namespace starhop {
namespace {

struct Shard {
  const Path* file;
  const ShardInfo* info;
  int64_t first;
  int64_t end;
};

// By part, in order of their first games.
using Job = std::map<int, std::vector<Shard>>;

std::map<Settings, Job> jobs_in(const Dataset& dataset) {
  std::map<Settings, Job> jobs;
  for (size_t i = 0; i < dataset.files().size(); ++i) {
    const ShardInfo& info = dataset.shards()[i];
    jobs[info.settings][info.part].push_back({&dataset.files()[i], &info, info.first, info.first + info.games()});
  }
  for (auto& [settings, job] : jobs)
    for (auto& [part, shards] : job) std::ranges::stable_sort(shards, {}, &Shard::first);
  return jobs;
}

// Of those games of its part that it holds.
std::vector<uint64_t> fingerprints(const Shard& shard, int64_t first, int64_t end) {
  std::vector<uint64_t> found;
  for (int group = 0; group < std::ssize(shard.info->groups); ++group) {
    int64_t number = shard.first + shard.info->games_before(group);
    if (number >= end || number + shard.info->groups[group].games <= first) continue;
    for (const GameRecord& game : read_shard_group(*shard.file, *shard.info, group)) {
      if (number >= first && number < end) found.push_back(game.fingerprint());
      ++number;
    }
  }
  return found;
}

// Two runs of a job whose players have time limits have the same settings, but other games.
bool repeats(const Shard& later, const Shard& earlier) {
  constexpr int64_t kGamesCompared = 100;
  const int64_t end = std::min({earlier.end, later.end, later.first + kGamesCompared});
  return later.first < end && fingerprints(later, later.first, end) == fingerprints(earlier, later.first, end);
}

std::string_view setting(const Settings& settings, const std::string& key) {
  const auto found = settings.find(key);
  return found == settings.end() ? std::string_view() : found->second;
}

// The least number of games that each part should have.
std::map<int, int64_t> expected_parts(const Settings& settings, const Job& job) {
  std::map<int, int64_t> expected;
  if (setting(settings, "command") == "arena")
    for (const std::string_view seats : split(setting(settings, "seats")))
      expected[parse_number(seats, 2, kMaxSeats)] = 1;
  // Parts take the games in turn, so one part's last game implies all the earlier games of the others.
  const int count = to_number<int>(setting(settings, "shards")).value_or(1);
  int64_t total = 0;
  for (const auto& [part, shards] : job)
    total = std::max(total, Part{part, count}.index_of(std::ranges::max(shards, {}, &Shard::end).end - 1) + 1);
  for (int part = 0; count > 1 && part < std::min<int64_t>(count, total); ++part)
    expected[part] = Part{part, count}.games_of(total);
  return expected;
}

std::string part_name(const Settings& settings, int part) {
  if (setting(settings, "command") == "arena") return fmt::format("the tournament at {} seats", part);
  const std::string_view count = setting(settings, "shards");
  return count.empty() || count == "1" ? "the job" : fmt::format("part {}/{}", part, count);
}

}  // namespace

void require_no_copies(const Dataset& dataset) {
  std::vector<std::string> copies;
  for (const auto& [settings, job] : jobs_in(dataset)) {
    for (const auto& [part, shards] : job) {
      for (auto shard = shards.begin(); shard != shards.end(); ++shard) {
        for (auto later = shard + 1; later != shards.end() && later->first < shard->end; ++later)
          if (repeats(*later, *shard)) copies.push_back(fmt::format("{} and {}", *shard->file, *later->file));
      }
    }
  }
  if (!copies.empty())
    throw InputError("{} hold copies of the same games; remove one of the two", fmt::join(copies, ", and "));
}

std::vector<std::string> find_gaps(const Dataset& dataset) {
  std::vector<std::string> gaps;
  for (auto& [settings, job] : jobs_in(dataset)) {
    std::map<int, int64_t> expected = expected_parts(settings, job);
    const Path beside = job.begin()->second.front().file->filename();
    for (const auto& [part, games] : expected) job.try_emplace(part);
    for (const auto& [part, shards] : job) {
      const std::string name = part_name(settings, part);
      int64_t end = 0;
      for (const Shard& shard : shards) {
        if (shard.first > end)
          gaps.push_back(
              fmt::format("games {} to {} of {}, before {}", end, shard.first - 1, name, shard.file->filename()));
        end = std::max(end, shard.end);
      }
      if (shards.empty()) {
        gaps.push_back(fmt::format("all of {}, which belongs with {}", name, beside));
      } else if (end < expected[part]) {
        gaps.push_back(fmt::format("games {} to {} of {}, after {}", end, expected[part] - 1, name,
                                   shards.back().file->filename()));
      }
    }
  }
  return gaps;
}

}  // namespace starhop
