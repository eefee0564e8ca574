#include <fstream>

#include "search/players/entrants.h"
#include "tests/support/positions.h"
#include "tests/support/scratch.h"
#include "train/dataset/dataset_writer.h"
#include "train/dataset/json_game.h"
#include "train/dataset/shuffled_games.h"
#include "train/selfplay/runner_pool.h"

namespace starhop {
namespace {

std::vector<GameRecord> some_games(int count, bool optional_columns) {
  RunnerPool<Position> runners(
      {search_entrant<Position>("hand", nullptr, {}, {.nodes = 800}), reference_entrant<Position>(Level::kEasy)},
      {.exploration = {.epsilon = 0.05},
       .play_on = true,
       .seat_values = optional_columns,
       .candidates = optional_columns});
  const Position start = Position::start(3);
  std::vector<GameRecord> games(count);
  for (int i = 0; i < count; ++i) games[i] = runners.play({&start, {0, 1, 1}, 9, i});
  return games;
}

void write_dataset(const Path& folder, std::vector<GameRecord> games, size_t games_in_shard) {
  DatasetWriter writer(folder, "chinese-checkers", {});
  for (GameRecord& game : games) {
    writer.add(std::move(game));
    if (writer.games() % games_in_shard == 0) writer.save();
  }
  writer.save();
}

std::vector<GameRecord> read_dataset(const Path& folder) {
  std::vector<GameRecord> games;
  Dataset(folder).scan(std::identity(),
                       [&](const Dataset::Group& group) { std::ranges::copy(group.games, std::back_inserter(games)); });
  return games;
}

TEST(Dataset, GamesReadBackWholeFromParquetAndJson) {
  const Scratch scratch;
  const auto games = some_games(10, true);
  write_dataset(scratch / "data", games, 4);
  EXPECT_EQ(read_dataset(scratch / "data"), games);
  for (const GameRecord& game : games)
    EXPECT_EQ(complete_game<Position>(parse_json_game(json_line(Position::kName, game, move_texts<Position>(game, 0))),
                                      Rules::kHouse, 2),
              game);
}

TEST(Dataset, TwoRunsWithTheSameSettingsAndOtherGamesAreNoCopies) {
  const Scratch scratch;
  const auto games = some_games(2, false);
  write_dataset(scratch / "a", {games[0]}, 1);
  write_dataset(scratch / "b", {games[1]}, 1);
  std::filesystem::copy(list_files(scratch / "b", kShardExtension).at(0), scratch / "a");
  EXPECT_EQ(Dataset(scratch / "a").games(), 2);
}

TEST(Dataset, NoFlippedBitGivesOtherGames) {
  const Scratch scratch;
  const auto games = some_games(2, false);
  write_dataset(scratch / "data", games, 2);
  const Path shard = list_files(scratch / "data", kShardExtension).at(0);
  const std::string bytes = read_file(shard, kMebibyte);
  Rng rng(1);
  for (size_t place = 0; place < bytes.size(); place += 3) {
    std::string damaged = bytes;
    damaged[place] = static_cast<char>(damaged[place] ^ (1 << rng.below(8)));
    std::ofstream(shard, std::ios::binary) << damaged;
    try {
      auto read = read_dataset(scratch / "data");
      for (GameRecord& game : read) game.legacy_values = false;  // as they are taken to be if their key is lost
      ASSERT_EQ(read, games) << "byte " << place;
    } catch (const InputError& error) {
      ASSERT_PRED_FORMAT2(testing::IsSubstring, shard.string(), error.what());
    }
  }
}

TEST(Dataset, ReplayingFindsWhatIsWrong) {
  const GameRecord sound = some_games(1, false)[0];
  const auto replay_with = [&](auto spoil) {
    GameRecord game = sound;
    spoil(game);
    replay_game<Position>(game, [](auto&&...) {});
  };
  EXPECT_REFUSED(replay_with([](GameRecord& game) { game.moves[4] = 120; }), "move 5: 0-120 is not a legal move");
  EXPECT_REFUSED(replay_with([](GameRecord& game) { game.values.pop_back(); }), "values has");
  EXPECT_REFUSED(replay_with([](GameRecord& game) { game.outcome = {0, 0, 0}; }), "its outcome is");
  EXPECT_REFUSED(replay_with([](GameRecord& game) { game.exploratory = {9999}; }), "exploratory");
}

TEST(ShuffledGames, KeepsLegacyValuesOnlyOfSoundSearches) {
  const auto keeps = [](const std::string& name, const std::string& player, int seats, int16_t value) {
    const Scratch scratch;
    DatasetWriter writer(scratch / "data", name, {});
    writer.add({.players = std::vector(seats, player),
                .moves = {1},
                .values = {value},
                .outcome = std::vector<int8_t>(seats),
                .ending = Ending::kUnfinished,
                .legacy_values = true});
    writer.save();
    const Dataset dataset(scratch / "data");
    return ShuffledGames(dataset, 1, 0, {seats}).read_window(0, false).at(0).values[0] == value;
  };
  for (const char* player : {"unknown", "best,search=greedy", "a, Search = Greedy,nodes=5"})
    EXPECT_TRUE(keeps("chinese-checkers", player, 6, 29000)) << player;
  for (const char* player : {"best", "best,search=auto", "runs/search=greedy", "a,search=greedy,search=sampled"})
    EXPECT_FALSE(keeps("chinese-checkers", player, 2, 5)) << player;
  for (const char* player : {"a,search=paranoid", "a,search=best-reply", "a,search=maxn"}) {
    EXPECT_TRUE(keeps("chinese-checkers", player, 3, 5)) << player;
    EXPECT_FALSE(keeps("chinese-checkers", player, 4, 5)) << player;
  }
  EXPECT_TRUE(keeps("xiangqi", "best", 2, -25000));
  EXPECT_FALSE(keeps("xiangqi", "best", 2, -25001));
  EXPECT_TRUE(keeps("xiangqi", "unknown", 2, 29000));
  EXPECT_FALSE(keeps("xiangqi", "best,search=sampled", 2, 5));
}

TEST(ShuffledGames, GivesEachTrainingGameOnceAnEpochWellMixed) {
  constexpr int kGames = 300;
  const Scratch scratch;
  write_dataset(scratch / "data", some_games(kGames, false), 5);
  const Dataset dataset(scratch / "data");
  ShuffledGames games(dataset, 1, 0.1, {3});
  std::multiset<int64_t> wanted;
  for (const GameRecord& game : read_dataset(scratch / "data"))
    if (!game.is_held_out(0.1)) wanted.insert(game.index);
  for (const GameRecord& game : games.held_out_games()) EXPECT_FALSE(wanted.contains(game.index));
  EXPECT_NEAR(wanted.size(), 0.9 * kGames, 20);

  ShuffledGames::Cursor cursor;
  std::vector<int64_t> order(wanted.size());
  for (int64_t& index : order) index = games.next(cursor, 1).at(0).index;
  EXPECT_EQ(std::multiset(order.begin(), order.end()), wanted);
  double distance = 0;
  for (size_t i = 1; i < order.size(); ++i) distance += static_cast<double>(std::abs(order[i] - order[i - 1]));
  EXPECT_NEAR(distance / static_cast<double>(order.size()), kGames / 3.0, kGames / 15.0);

  ShuffledGames::Cursor copy = cursor;
  EXPECT_EQ(ShuffledGames(dataset, 1, 0.1, {3}).next(copy, 5000), games.next(cursor, 5000));
}

}  // namespace
}  // namespace starhop
