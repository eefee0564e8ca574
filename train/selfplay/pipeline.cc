#include "train/selfplay/pipeline.h"

#include "core/support/stopwatch.h"

namespace starhop {

void generate_games(int64_t first, int64_t end, const std::function<GameRecord(int64_t)>& play,
                    const std::function<bool(GameRecord&)>& take) {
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
  std::atomic<int64_t> chunk_size = 1;
  std::atomic<bool> stopped = false;
  const auto should_stop = [&] { return stopped.load(std::memory_order_relaxed) || interrupted(); };

  const auto next = [&]() -> std::optional<Chunk> {
    if (first >= end || should_stop()) return std::nullopt;
    const int64_t size = std::min(chunk_size.load(), end - first);
    return Chunk{std::exchange(first, first + size), size};
  };
  const auto work = [&](Chunk chunk) {
    const Stopwatch stopwatch;
    chunk.games.reserve(chunk.size);
    try {
      for (int64_t i = 0; i < chunk.size && !should_stop(); ++i) chunk.games.push_back(play(chunk.first + i));
    } catch (const Interrupted&) {
      return chunk;
    }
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
