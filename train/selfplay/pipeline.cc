#include "train/selfplay/pipeline.h"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include "core/support/stopwatch.h"
#include "train/selfplay/interleave.h"

namespace starhop {

void share_out(size_t count, const std::function<void(size_t)>& work) {
  if (count == 1) return work(0);
  tbb::task_group_context context(tbb::task_group_context::isolated);
  tbb::this_task_arena::isolate([&] { tbb::parallel_for(size_t{0}, count, work, tbb::simple_partitioner(), context); });
}

void generate_games(int64_t first, int64_t end, const std::function<GameRecord(int64_t)>& play,
                    const std::function<bool(GameRecord&)>& take, int games_at_once) {
  struct Chunk {
    int64_t first = 0;
    int64_t size = 0;
    std::vector<GameRecord> games;
  };
  // Games take from microseconds to minutes, so chunks are sized by time. The backlog keeps the other threads playing
  // while one is in take(), writing.
  constexpr double kChunkSeconds = 0.001;
  constexpr double kLargestChunk = 128;
  constexpr int kBacklog = 32;
  std::atomic<int64_t> chunk_size = games_at_once;
  std::atomic<bool> stopped = false;
  const auto should_stop = [&] { return stopped.load(std::memory_order_relaxed) || interrupted(); };

  const auto next = [&]() -> std::optional<Chunk> {
    if (first >= end || should_stop()) return std::nullopt;
    const int64_t size = std::min(chunk_size.load(), end - first);
    return Chunk{std::exchange(first, first + size), size};
  };
  const auto work = [&](Chunk chunk) {
    const Stopwatch stopwatch;
    chunk.games.resize(chunk.size);
    try {
      interleave(chunk.size, games_at_once, [&](size_t i) {
        if (!should_stop()) chunk.games[i] = play(chunk.first + static_cast<int64_t>(i));
      });
    } catch (const Interrupted&) {  // NOLINT(bugprone-empty-catch): it is thrown again once the games are saved
    }
    chunk.games.erase(std::ranges::find(chunk.games, Ending::kNone, &GameRecord::ending), chunk.games.end());
    // Games that share calls to a model must be the same ones however fast they go, or its sums could round otherwise.
    if (games_at_once > 1) return chunk;
    const double fitting = static_cast<double>(chunk.size) * kChunkSeconds / stopwatch.seconds();
    chunk_size = static_cast<int64_t>(std::clamp(fitting, 1.0, kLargestChunk));
    return chunk;
  };
  run_in_order(kBacklog, next, work, [&](Chunk chunk) {
    for (GameRecord& game : chunk.games)
      if (!stopped && !take(game)) stopped = true;
    if (std::ssize(chunk.games) < chunk.size) stopped = true;
  });
  throw_if_interrupted();
}

}  // namespace starhop
