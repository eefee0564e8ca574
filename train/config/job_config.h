#pragma once

#include "search/players/player_spec.h"

namespace starhop {

// What every job that plays games is told.
struct JobConfig {
  static std::string usual_game();

  std::string game = usual_game();
  std::string rules{kUsualRules};
  std::vector<int> seats = {2};
  uint64_t seed = 1;
  int threads = 0;  // 0 is one for each core

  void declare(Options& options);
  // Checks the game, rules and seats against each other. Unless seats were given, it drops those the rules do not have.
  void settle(const Options& options);
  // For commands that take one number of seats.
  int only_seats() const;

  const BoardLayout& layout(int seat_count) const;
  // Drops the numbers of seats that it cannot play, unless that would leave none: loading it then says what is wrong.
  void drop_unplayable(const PlayerSpec& player);
};

// How players are made to stray from their best moves.
struct Exploration {
  int opening = 1;         // rounds of random moves
  double epsilon = 0;      // the chance of a uniformly drawn move
  double temperature = 0;  // in the game's units, for players that score their moves

  void declare(Options& options, const std::string& prefix);
};

// Where games begin, if not at the start.
struct StartSettings {
  std::string path;  // a file of positions, or a dataset
  double share = 1;  // of the games

  void declare(Options& options, const std::string& prefix);
};

// What a folder of games must have been made with for a job to add to it.
Settings job_settings(std::string command, const Options& options, const JobConfig& job,
                      std::span<const PlayerSpec> players);

// An option's check that its value is a PLAYER.
void check_player(const std::string& text);

inline constexpr int64_t kMostGames = 1'000'000'000'000;

}  // namespace starhop
