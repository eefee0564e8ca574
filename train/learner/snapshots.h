#pragma once

#include <set>

#include "train/learner/league.h"
#include "train/learner/learner.h"

namespace starhop {

// A run's snapshots at one number of seats: their files, their matches, and the copy of the kept one in networks/.
// Every rank of a group holds one and makes the same calls on it. They share the games out, and the first rank writes.
class Snapshots {
 public:
  static constexpr std::string_view kFolder = "snapshots";

  // The task must outlive this.
  Snapshots(const TrainConfig& config, const TrainingTask& task, Path run, ProcessGroup group);

  // Plays about so many games with this model as the latest snapshot. A final snapshot has more if it needs them.
  void add(int number, const SharedModel& model, int64_t games, bool is_final);
  // Write the snapshots that are new, and bring all the files up to date.
  void save_new();
  void save();

  Selection selection() const { return league_.selection(); }
  const SharedModel& kept() const { return players_.at(league_.kept()); }
  // Those that can play a game to its end, which an untrained start cannot.
  std::vector<Opponent> opponents() const;

  nlohmann::json state() const;
  void restore(const nlohmann::json& state);
  // For a run that has no snapshots to go on from: the network that it kept becomes the start.
  void restart_from_kept();

 private:
  Path file_in(std::string_view folder) const { return run_ / folder / file_name_; }
  void enter(const std::string& name, const SharedModel& model);
  void choose_anchor();
  void play(int64_t games, bool is_final);
  void thin_out();

  const TrainingTask* task_;
  int seats_;
  uint64_t seed_;
  Path run_;
  std::string file_name_;
  ProcessGroup group_;
  League league_;
  SharedModel best_;                            // the shipped network, if there is one
  std::map<std::string, SharedModel> players_;  // by name in the league; the baseline has none
  std::string target_;
  std::set<std::string> unsaved_;
  std::vector<std::string> dropped_;  // whose files are still to be deleted
};

}  // namespace starhop
