#pragma once

#include <nlohmann/json_fwd.hpp>

#include "search/network/model.h"
#include "train/arena/schedule.h"
#include "train/config/train_config.h"
#include "train/learner/process_group.h"
#include "train/selfplay/game_record.h"

namespace starhop {

struct Opponent {
  std::string name;
  SharedModel model;  // of a snapshot; any other opponent is the PLAYER of that name
};

// Draws the tables of self-play at one number of seats. The learning network has one seat, and each of the others is
// drawn by weight. As in prioritised fictitious self-play, an opponent that it does badly against is drawn more often.
class OpponentPool {
 public:
  // How the learning network did against each other seat of one game.
  struct Results {
    Seating seating;
    std::array<float, kMaxSeats> scores;  // 1 if it finished ahead of that seat, and a half for a tie
  };

  OpponentPool(const TrainConfig& config, int seats);

  // Fixes the chances until the next call. With no snapshots yet, their weight goes to the network itself.
  void prepare(std::span<const Opponent> snapshots);
  std::span<const Opponent> opponents() const { return opponents_; }

  // These two may be called by any thread. In a seating the learning network is 0, and opponents() follow it.
  Seating draw(int64_t game) const;
  Results results_of(const GameRecord& game, const Seating& seating) const;

  // Every rank calls it, with the games that it drew since prepare().
  void record(std::span<const Results> games, const ProcessGroup& group);

  nlohmann::json state() const;
  void restore(const nlohmann::json& state);

 private:
  double priority(const std::string& name) const;

  std::vector<PoolEntry> entries_;
  double exponent_;
  int seats_;
  uint64_t seed_;
  std::map<std::string, std::array<double, 2>> records_;  // by name: recent points and games
  std::vector<Opponent> opponents_;
  std::vector<double> cumulative_weights_;  // of the network itself, and then the opponents
};

}  // namespace starhop
