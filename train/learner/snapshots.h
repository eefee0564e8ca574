#pragma once

#include "train/learner/game_adapter.h"
#include "train/learner/league.h"

namespace starhop {

// A run's snapshots at one number of seats: their files, their matches, and the copy of the kept one in networks/.
// Every rank of a group holds one and makes the same calls on it. They share the games out, and the first rank writes.
class Snapshots {
 public:
  static constexpr std::string_view kFolder = "snapshots";

  // The adapter must outlive this.
  Snapshots(const TrainConfig& config, const GameAdapter& adapter, const Network& start, Path run, ProcessGroup group);

  // Plays about so many games with this network as the latest snapshot. A final snapshot has more if it needs them.
  void add(int number, const Network& network, int64_t games, bool is_final);
  // Write the snapshots that are new, and bring all the files up to date.
  void save_new();
  void save();

  Selection selection() const { return league_.selection(); }
  const SharedNetwork& kept() const { return players_.at(league_.kept()); }

  nlohmann::json state() const;
  void restore(const nlohmann::json& state);
  // For a run that has no snapshots to go on from: the network that it kept becomes the start.
  void restart_from_kept();

 private:
  Path file_in(std::string_view folder) const { return run_ / folder / file_name_; }
  void enter(const std::string& name, const Network& network);
  void choose_anchor();
  void play(int64_t games, bool is_final);
  void thin_out();

  const GameAdapter* adapter_;
  int seats_;
  uint64_t seed_;
  Path run_;
  std::string file_name_;
  ProcessGroup group_;
  League league_;
  std::optional<Network> best_;                   // the shipped network, if there is one
  std::map<std::string, SharedNetwork> players_;  // by name in the league; Hard has none
  std::map<std::string, uint64_t> checksums_;
  std::map<std::string, Network> unsaved_;
  std::vector<std::string> dropped_;  // whose files are still to be deleted
};

}  // namespace starhop
