#pragma once

#include <mutex>
#include <nlohmann/json_fwd.hpp>

#include "train/dataset/dataset.h"

namespace starhop {

// The dataset or tournament that the page browses. Any thread may ask.
class Library {
 public:
  using Json = nlohmann::json;

  explicit Library(const Path& path) : path_(path), dataset_(path) {}

  const Dataset& dataset() const { return dataset_; }

  // Each player's wins, draws and losses, and its Elo if the tournament has finished.
  Json standings() const;
  // A page of the games that match a request's `player` and `result`, from its `number` among them.
  Json list(const Json& request) const;
  GameRecord game(const Json& request) const;

 private:
  enum Outcome : uint8_t { kWon, kDrawn, kLost, kUnfinished };

  struct Seat {
    uint32_t player : 29;
    Outcome outcome : 2;
    bool is_last : 1;  // of its game
  };

  // Every game's seats, in order. It takes a pass over the dataset, so it is made when it is first needed.
  struct Index {
    std::map<std::string, uint32_t> numbers;  // of the players
    std::vector<Seat> seats;
  };

  const Index& index() const;
  std::vector<int64_t> matching(const std::string& player, const std::string& result) const;

  Path path_;
  Dataset dataset_;
  mutable std::once_flag is_indexed_;
  mutable Index index_;
};

}  // namespace starhop
