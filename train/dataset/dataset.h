#pragma once

#include "train/dataset/shard.h"
#include "train/selfplay/pipeline.h"

namespace starhop {

// Where a tournament keeps its games.
inline constexpr std::string_view kGamesFolder = "games";

// Folders of shards, single ones, tournaments and other Parquet tables, read a row group at a time. Any thread may
// read.
class Dataset {
 public:
  // Some games of the dataset, and where they came from.
  struct Group {
    const Path* file = nullptr;
    int64_t first_in_file = 0;
    int64_t first_in_dataset = 0;
    std::vector<GameRecord> games;

    // Calls visit(game, its number in the dataset), and names the file and row in any InputError.
    template <class Visit>
    void for_each(Visit visit) const {
      for (int64_t i = 0; i < std::ssize(games); ++i) {
        try {
          visit(games[i], first_in_dataset + i);
        } catch (const InputError& error) {
          throw InputError("{}: row {}: {}", *file, first_in_file + i, error.what());
        }
      }
    }
  };

  // Throws InputError if a shard is there twice. Shards may be missing, so that part of a job can be read.
  explicit Dataset(std::span<const std::string> paths);
  explicit Dataset(const Path& path) : Dataset(std::array{path.string()}) {}

  const std::vector<Path>& files() const { return files_; }
  const std::vector<ShardInfo>& shards() const { return shards_; }
  const std::string& game() const { return shards_.front().game; }
  // Throws InputError if it holds another.
  void require_game(std::string_view name) const;
  std::set<int> seat_counts() const;
  std::set<std::string> rules() const;
  // Those of all its games, or else the standard ones.
  std::string usual_rules() const;
  int64_t games() const { return games_; }

  // Differs if any game does, or their order.
  std::string fingerprint() const;
  size_t groups() const { return places_.size(); }
  Group read(size_t group) const;
  // The group that holds the game of that number.
  size_t group_of(int64_t game) const {
    return std::ranges::upper_bound(places_, game, {}, &Place::first_in_dataset) - places_.begin() - 1;
  }

  // Runs work(group) on every group in parallel, and hands the results to take() in order.
  template <class Work, class Take>
  void scan(Work work, Take take) const {
    size_t next = 0;
    run_in_order(
        2,
        [&] {
          throw_if_interrupted();
          return next < groups() ? std::optional(next++) : std::nullopt;
        },
        [&](size_t group) { return work(read(group)); }, take);
  }

 private:
  struct Place {
    size_t shard;
    int group;
    int64_t first_in_file;
    int64_t first_in_dataset;
  };

  void add_files(const Path& path);

  std::vector<std::shared_ptr<const TemporaryFolder>> converted_;  // each holds the shards of one table
  std::vector<Path> files_;
  std::vector<ShardInfo> shards_;
  std::vector<Place> places_;
  int64_t games_ = 0;
};

}  // namespace starhop
