#pragma once

#include "train/dataset/shuffled_games.h"
#include "train/learner/learner.h"
#include "train/learner/snapshots.h"
#include "train/selfplay/job_list.h"

namespace starhop {

// Where one learner's games come from: self-play against its pool of opponents, or a dataset.
class GameSource {
 public:
  // The config and the task must outlive this.
  GameSource(const TrainConfig& config, const TrainingTask& task, ProcessGroup group);

  SeatSet seats_to_learn(const GameRecord& game) const;
  bool is_warming_up(const Learner& learner) const;

  // These add the jobs that make one cycle's samples, with the model that the learner has now. The stored games may be
  // for any number of seats, and are used up.
  void add_selfplay(JobList& jobs, const Learner& learner, const Snapshots& snapshots);
  void add_stored(JobList& jobs, const Learner& learner, std::span<GameRecord> stored);
  // Once those jobs have run. Every rank calls it.
  void hand_over(Learner& learner);

  OpponentPool& pool() { return pool_; }

 private:
  SharedModel player_of(const Learner& learner) const { return is_warming_up(learner) ? nullptr : learner.model(); }
  void add_games(JobList& jobs, int64_t games, std::function<GameRecord(int64_t)> game_of);

  const TrainConfig* config_;
  const GameAdapter* adapter_;
  ProcessGroup group_;
  OpponentPool pool_;
  bool learns_every_seat_;
  std::vector<Learner::GameSamples> samples_;
  std::vector<OpponentPool::Results> results_;
};

}  // namespace starhop
