#pragma once

#include "search/network/network.h"
#include "train/config/job_config.h"

namespace starhop {

// One of selfplay.opponents: a PLAYER or one of these words, which may end in `,weight=W`.
struct PoolEntry {
  static constexpr std::string_view kSelf = "self";
  static constexpr std::string_view kSnapshots = "snapshots";

  std::string player;
  double weight = 1;

  static PoolEntry parse(std::string_view text);
  bool is_fixed() const { return player != kSelf && player != kSnapshots; }
};

// configs/train.yaml explains each key, and a test holds its values to these.
struct TrainConfig {
  JobConfig job{.seats = {2, 3, 4, 6}};
  double minutes = 5;
  int64_t positions = 0;
  std::string init;
  std::string best_response;

  struct {
    NetworkKind kind = NetworkKind::kNnue;
    std::string features = "plain";
    std::vector<int> layers = {128};
  } network;

  struct {
    std::string search = "search=greedy";
    std::vector<std::string> opponents;
    double prioritise = 1;
    double hand_share = 0;
    Exploration exploration{.opening = 2, .epsilon = 0.006, .temperature = 0.03};
    int round_limit = 80;
    int64_t warmup = 500'000;
    int chunk = 32'768;
    int games_at_once = 32;
    StartSettings starts;
  } selfplay;

  struct {
    std::vector<std::string> path;
    double validation = 0.02;
  } data;

  struct Learning {
    Device device = Device::kAuto;
    int batch = 1024;
    double rate = 0.0008;
    double final_rate = 0.00001;
    double weight_decay = 0.01;
    double lambda = 0.6;
    double others = 0.05;
    std::vector<std::string> learn_from;
    double reuse = 1;
    int replay = 262'144;
  } learner;

  struct {
    int games = 120;
    std::string search = "movetime=1";
    int rating_nodes = 3000;
    int progress_games = 120;
    std::string progress_search = "search=greedy";
    std::string solution;
  } evaluation;

  double checkpoint_seconds = 30;

  Options options();
  bool has_policy() const { return network.kind != NetworkKind::kNnue; }
  // One of the keys that hold a PLAYER's options, for a network of this run's kind.
  PlayerSpec search_of(std::string_view options) const;

  // Whether it trains a best response to a player that the final table would not otherwise have.
  bool has_own_target() const;
  // selfplay.opponents, or else the target of a best response, or else what selfplay.hand_share asks for.
  std::vector<PoolEntry> pool(int seats) const;
  // Gives the keys that were not given the defaults of the game, and of the kind of network.
  void fit_to_game(const Options& given);
  // evaluation.search, cut down to evaluation.rating_nodes and to one thread so that its games are reproducible.
  PlayerSpec rating_search() const;
  // For a budget given over a YAML file's: `minutes` then replaces the file's `positions`.
  void choose_budget(bool has_minutes, bool has_positions);
  // Throws InputError at a setting that is not at its default and would have no effect.
  void refuse_idle_settings() const;
};

}  // namespace starhop
