#pragma once

#include "core/support/progress.h"
#include "train/dataset/shuffled_games.h"
#include "train/learner/coach.h"
#include "train/learner/run_folder.h"
#include "train/learner/student.h"

namespace starhop {

// A training run. It goes in cycles: while each student learns from its replay buffer, the other threads play its next
// games with the network from the cycle before. What a cycle does is fixed before it starts, so a run with a budget of
// positions gives the same networks on any number of threads.
class Training {
 public:
  // `data` is where the games come from, or null for self-play. Nothing is written unless all the input is sound.
  Training(const TrainConfig& config, const Coach& coach, std::span<const Network> starts, const Dataset* data,
           const Path& folder, Team team = {});

  // Of a team, only the first rank writes, measures and rates. The others read its checkpoint when they resume.
  // Trains for what is left of the budget and rates the networks. If interrupted, it saves and throws Interrupted.
  const RunHistory& run();

  // What is carried from one process to the next, besides the students and the history.
  struct State {
    double seconds = 0;
    double next_measure = 0;  // as a fraction of the budget
    std::string budget;       // that these fractions are of
    bool trained = false;
    ShuffledGames::Cursor cursor;
  };

 private:
  Student& student_for(int seats);

  void train();
  void run_cycle(bool with_new_games);
  double training_seconds() const;
  double rating_seconds() const;
  double fraction_done() const;
  void show_progress();
  void measure();
  void rate_networks();

  void save_checkpoint();
  void restore(const TensorFile& checkpoint);
  void save_outputs();

  const TrainConfig& config_;
  const Coach& coach_;
  Team team_;
  std::optional<ShuffledGames> data_;
  std::vector<Student> students_;
  std::optional<RunFolder> folder_;  // of the first rank
  Path path_;
  RunHistory history_;
  State state_;
  Progress progress_;
};

}  // namespace starhop
