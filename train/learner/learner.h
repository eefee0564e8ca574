#pragma once

#include <nlohmann/json_fwd.hpp>

#include "train/learner/early_stopping.h"
#include "train/learner/game_adapter.h"
#include "train/learner/trainer.h"
#include "train/report/run_history.h"

namespace starhop {

// Thrown when a network's weights stop being usable numbers.
struct Diverged : Failure {
  using Failure::Failure;
};

// What is trained at one number of seats.
struct TrainingTask {
  std::unique_ptr<const Architecture> architecture;
  std::unique_ptr<const GameAdapter> adapter;
  SharedModel start;
};

// The model for one number of seats, with everything that its training carries from one moment to the next.
class Learner {
 public:
  // A game as it enters the replay buffer.
  struct GameSamples {
    SampleBuffer samples;
    int rounds = 0;
  };

  // The task and the config must outlive this.
  Learner(const TrainingTask& task, const TrainConfig& config, const ProcessGroup& group = {});

  int seats() const { return task_.adapter->seats(); }
  // Of all the ranks.
  int64_t games() const { return counts_.games; }
  int64_t positions() const { return counts_.positions; }
  double recent_loss() const { return recent_loss_; }
  const SharedModel& model() const { return model_; }
  // How many games it should take to make that many positions.
  int64_t games_for(int positions) const;

  void add(std::span<const GameSamples> new_games);
  void hold_out(const SampleBuffer& samples) { held_out_.add(samples); }
  // Takes the steps that the positions so far have earned. If it throws, the next call goes on from the same step.
  void learn(double rate);
  // Makes what has been learnt the model(), which plays the next games.
  void publish();

  // Closes a stretch of training, given the strength at its end.
  Metric measure(double seconds, GameAdapter::Strength strength);

  // After that many passes over a dataset.
  void validate(int passes);
  const EarlyStopping& early_stopping() const { return early_stopping_; }
  // The latest model, unless an earlier one had a lower validation loss.
  const SharedModel& final_model() const;

  void add_to(TensorFile& file, nlohmann::json& state) const;
  void read_from(const TensorFile& file, const nlohmann::json& state);

  struct Counts {
    int64_t games = 0;
    int64_t positions = 0;
    double earned_steps = 0;
    double game_length = 0;  // of the latest games, in moves
    double rate = 0;

    // Since the last measure().
    double measured_at = 0;
    int64_t new_games = 0;
    int64_t new_positions = 0;
    int64_t new_rounds = 0;
    int64_t new_steps = 0;
    double new_loss = 0;
    double new_policy_loss = 0;
  };

 private:
  void copy_model();
  double validation_loss() const;
  std::string prefix() const { return fmt::format("{}.", seats()); }

  const TrainingTask& task_;
  const TrainConfig& config_;
  ProcessGroup group_;
  std::unique_ptr<Trainer> trainer_;
  Replay replay_;
  Replay held_out_;
  std::array<Batch, 2> batches_;  // one is drawn while the other is learnt from
  SharedModel model_;
  SharedModel next_model_;  // the trainer's, as learn() left it
  int64_t published_steps_ = 0;
  SharedModel least_loss_model_;
  EarlyStopping early_stopping_;
  Counts counts_;
  double recent_loss_ = 0;
};

}  // namespace starhop
