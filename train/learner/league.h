#pragma once

#include <map>
#include <nlohmann/json_fwd.hpp>

#include "train/arena/ratings.h"
#include "train/report/selection.h"

namespace starhop {

// The ratings of a run's snapshots at one number of seats, from matches among them and against fixed opponents, and
// the choice of which snapshot the run keeps. It plans matches and takes their results, and plays none itself.
class League {
 public:
  // Two players share a table, and take turns through its seats.
  struct Match {
    std::array<std::string, 2> players;
    int64_t first_game = 0;
    std::vector<uint8_t> winners;  // for each game, as Encounter::sharing
  };

  // `start` is the first snapshot. If that was trained already, it is kept until another is shown to be better.
  // With a `target`, a snapshot is judged only by how one seat of it does at a table of that player.
  League(int seats, uint64_t seed, std::string start, bool is_start_trained, const std::string& target = "");

  // The target, or else Hard.
  const std::string& baseline() const { return baseline_; }

  const Schedule& schedule() const { return schedule_; }
  const std::vector<std::string>& snapshots() const { return snapshots_; }  // oldest first
  bool is_start_trained() const { return is_start_trained_; }
  const std::string& kept() const { return kept_; }

  // The player that ratings are given from, in place of the baseline. It may be the start.
  void set_anchor(std::string player) { anchor_ = std::move(player); }
  void add_snapshot(std::string name) { snapshots_.push_back(std::move(name)); }
  // With its games.
  void remove_snapshot(const std::string& name);

  // About so many games for the latest snapshot, with their winners to be filled in.
  std::vector<Match> plan(int64_t games, bool is_final) const;
  // Records them, and chooses again which snapshot to keep.
  void add(std::vector<Match> matches, bool is_final);

  // Whether the latest snapshot may have collapsed or may have beaten a trained start, and more games would tell.
  bool is_in_doubt() const;
  Selection selection() const;

  // Of a league that was made with the same seats and seed.
  nlohmann::json state() const;
  void restore(const nlohmann::json& state);

 private:
  using Ratings = std::map<std::string, Rating, std::less<>>;

  const std::string& start() const { return snapshots_.front(); }
  const std::string& latest() const { return snapshots_.back(); }
  // Of those who have played, above `anchor`, who must have.
  Ratings ratings_over(const std::string& anchor) const;
  // The earlier snapshot with the highest rating, less so many standard errors.
  const std::string& strongest_earlier(const Ratings& ratings, double standard_errors) const;
  std::string choose(bool is_final) const;

  Schedule schedule_;
  bool is_start_trained_;
  std::vector<std::string> snapshots_;
  std::string kept_;
  bool has_target_;
  std::string baseline_;
  std::string anchor_ = baseline_;
  std::vector<Match> matches_;
  int64_t games_ = 0;  // ever played, so that each match has new openings
};

}  // namespace starhop
