#pragma once

#include "train/arena/ratings.h"
#include "train/arena/sprt.h"
#include "train/selfplay/adjudication.h"
#include "train/selfplay/distinct_games.h"

namespace starhop {

// How a tournament at one number of seats came out.
struct Standings {
  struct Row {
    std::string name;
    Rating rating;
    int64_t games = 0;
    int64_t seats_taken = 0;
    int64_t wins = 0;
    int64_t adjudicated = 0;  // unfinished races whose point it took or shared
    int64_t forfeits = 0;
    int64_t time_losses = 0;
    // A move, or 0 if not measured.
    double milliseconds = 0;
    double nodes = 0;
    // By opponent: the points that this player took at tables where both sat, for each seat that it had there.
    std::vector<double> wins_beside;
  };
  struct Test {
    double log_likelihood_ratio = 0;
    double lower_bound = 0;
    double upper_bound = 0;
    Sprt::Decision decision = Sprt::Decision::kUndecided;
  };

  int seats = 0;
  int64_t games = 0;
  int64_t distinct = 0;
  int64_t draws = 0;
  int64_t unfinished = 0;
  int64_t adjudicated = 0;           // of the unfinished
  int64_t adjudicated_by_score = 0;  // of the wins and the draws
  int64_t forfeits = 0;
  int64_t time_losses = 0;
  std::vector<int64_t> wins_by_seat;
  std::vector<Row> rows;  // in the order the players were given
  std::optional<Test> test;
};

// Takes a tournament's games in order.
class Scorekeeper {
 public:
  // The schedule must outlive this. `openings` is how many there are before they come round again, or 0.
  Scorekeeper(const Schedule& schedule, std::span<const PlayerSpec> players, const SprtSettings& sprt,
              int64_t openings);

  // `scoring` is from scoring_seats().
  void add(const GameRecord& game, SeatSet scoring);
  int64_t games() const { return standings_.games; }
  bool decided() const { return decision_ != Sprt::Decision::kUndecided; }

  Standings standings(std::string_view anchor);

 private:
  void count_players(const Encounter& encounter, const GameRecord& game);
  void add_to_test(const Encounter& encounter);

  const Schedule& schedule_;
  int64_t openings_;
  Standings standings_;
  std::vector<Encounter> encounters_;
  DistinctGames distinct_;
  std::optional<Sprt> sprt_;
  double wins_this_cycle_ = 0;
  Sprt::Decision decision_ = Sprt::Decision::kUndecided;
};

}  // namespace starhop
