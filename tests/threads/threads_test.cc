// What threads share, for TSan. TBB's scheduler is not instrumented, so these tests start their own threads.
#include <gtest/gtest.h>

#include <thread>

#include "search/games.h"
#include "search/players/registry.h"
#include "train/selfplay/runner_pool.h"

namespace starhop {
namespace {

template <Game G>
Entrant<G> entrant_of(std::string_view options, int seats) {
  const Path file = Path(STARHOP_SOURCE_DIR) / "models" / network_file_name(G::kName, seats);
  return model_entrant<G>(*load_model<G>(file, layout_of(G::start(seats))), PlayerSpec::parse_search(options));
}

template <Game G>
void expect_helpers_to_search(int seats) {
  const Entrant<G> entrant = entrant_of<G>("search=paranoid,threads=3,hash=1", seats);
  const auto player = entrant.make();
  PositionHistory<G> history(G::start(seats, {}));
  Rng rng(1);
  for (int ply = 0; ply < 6; ++ply) {
    const SearchResult<G>& result = player->choose(history, {.nodes = 10'000}, rng);
    EXPECT_GT(result.nodes, 10'000);
    history.play(history.position().decode(history.position().encode(result.move())));
  }
}

TEST(LazySmp, SharesItsTableInChineseCheckers) { expect_helpers_to_search<ChineseCheckers>(3); }

TEST(LazySmp, SharesItsTableInXiangqi) { expect_helpers_to_search<Xiangqi>(2); }

TEST(LazySmp, IsStoppedFromAnotherThread) {
  const auto player = entrant_of<Xiangqi>("threads=2,hash=1", 2).make();
  std::atomic<bool> stop = false;
  std::atomic<int> depth = 0;
  player->on_progress = [&](const SearchResult<Xiangqi>& result) {
    depth = result.depth;
    depth.notify_one();
  };
  const std::jthread stopper([&] {
    depth.wait(0);
    stop = true;
  });
  PositionHistory<Xiangqi> history(Xiangqi::start());
  Rng rng(1);
  EXPECT_LT(player->choose(history, {.nodes = kMostNodes, .stop = &stop}, rng).depth, kMaxDepth);
}

template <Game G>
void expect_same_games_on_any_thread(int seats) {
  constexpr int kThreads = 3;
  RunnerPool<G> runners({entrant_of<G>("nodes=300", seats),
                         PlayerRegistry<G>::get().make(PlayerSpec::parse("normal"), layout_of(G::start(seats)))},
                        {.exploration = {.temperature = 0.1}, .round_limit = 25});
  const G start = G::start(seats, {});
  std::array<GameRecord, kThreads> games;
  {
    std::array<std::jthread, kThreads> threads;
    for (int i = 0; i < kThreads; ++i)
      threads[i] = std::jthread([&, i] { games[i] = runners.play({.start = &start, .entrants = {0, 1}, .index = i}); });
  }
  for (int i = 0; i < kThreads; ++i)
    EXPECT_TRUE(games[i] == runners.play({.start = &start, .entrants = {0, 1}, .index = i}));
}

TEST(RunnerPool, PlaysTheSameGamesOnAnyThread) {
  expect_same_games_on_any_thread<ChineseCheckers>(4);
  expect_same_games_on_any_thread<Xiangqi>(2);
}

}  // namespace
}  // namespace starhop
