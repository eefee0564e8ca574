#pragma once

#include "core/support/progress.h"
#include "train/dataset/shuffled_games.h"
#include "train/learner/game_source.h"
#include "train/learner/run_folder.h"
#include "train/learner/snapshots.h"

namespace starhop {

// A training run. It goes in cycles: while each learner learns from its replay buffer, the other threads play its next
// games with the network from the cycle before. What a cycle does is fixed before it starts, so a run with a budget of
// positions gives the same networks on any number of threads.
class Training {
 public:
  // `data` is where the games come from, or null for self-play. Nothing is written unless all the input is sound.
  Training(const TrainConfig& config, std::span<const TrainingTask> tasks, const Dataset* data, const Path& folder,
           ProcessGroup group = {});

  // Of a group, only the first rank writes, measures and makes the final table. The others read its checkpoint when
  // they resume. Trains for what is left of the budget and rates the networks. If interrupted, it saves and throws
  // Interrupted.
  const RunHistory& run(const OnMetric& on_metric);

  // What is carried from one process to the next, besides the learners and the history.
  struct State {
    double seconds = 0;
    double next_measure = 0;  // as a fraction of the budget
    std::string budget;       // that these fractions are of
    bool trained = false;
    ShuffledGames::Cursor cursor;
    std::string dataset;                     // its fingerprint
    int snapshots = 0;                       // after the start
    double last_snapshot = 0;                // as a fraction of the budget
    std::vector<int64_t> games_at_snapshot;  // each learner's, at the last one
    double seconds_for_position = 0;         // in the latest cycle of self-play with a policy
    int passes_at_snapshot = 0;              // over the dataset
  };

 private:
  void require_same_data(std::string fingerprint);

  void train();
  void run_cycle(bool with_new_games);
  double training_seconds() const;
  int64_t final_table_games() const;
  double final_table_seconds() const;
  double fraction_done() const;
  void show_progress();
  int64_t rating_games_for(double share, int64_t training_games) const;
  int passes() const { return data_ ? data_->passes_before(state_.cursor) : 0; }
  bool have_passes_doubled() const;
  bool is_snapshot_due() const;
  void take_snapshot(bool is_final);
  void measure();
  void make_final_table();
  Selection selection_of(size_t number) const;
  void save_checkpoint();
  void restore(const TensorFile& checkpoint);
  void save_start();
  void save_outputs();

  const TrainConfig& config_;
  std::span<const TrainingTask> tasks_;  // and a learner, snapshots and a source for each
  ProcessGroup group_;
  std::optional<ShuffledGames> data_;
  std::vector<Learner> learners_;
  std::vector<Snapshots> snapshots_;
  std::vector<GameSource> sources_;
  std::optional<RunFolder> folder_;  // of the first rank
  Path path_;
  RunHistory history_;
  State state_;
  Progress progress_;
  OnMetric on_metric_;
  size_t metrics_reported_ = 0;
};

}  // namespace starhop
