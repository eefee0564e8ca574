#pragma once

#include "train/dataset/dataset.h"
#include "train/learner/architectures.h"
#include "train/learner/learner.h"
#include "train/report/run_history.h"

namespace starhop {

// A run that has been checked and is ready to start or resume.
class TrainJob {
 public:
  // Keys that were not `given` come from the dataset, the starting networks and the game. With no folder, one is chosen
  // under runs/. Throws InputError at anything wrong, and writes nothing.
  TrainJob(TrainConfig config, const Options& given, Path folder,
           const MakeArchitecture& make_architecture = architecture_of);
  TrainJob(const TrainJob&) = delete;
  TrainJob& operator=(const TrainJob&) = delete;

  const TrainConfig& config() const { return config_; }

  // Of the ranks that torchrun started, only the first gets an answer.
  std::optional<RunHistory> run(const OnMetric& on_metric = {}) const;

 private:
  void keep_defaults_of_run(const Options& given);
  void fit_to_data(const Options& given);
  TrainConfig settings_of_init() const;
  void fit_to_init(const Options& given);
  SharedModel starting_model(const Architecture& architecture, int seats) const;

  TrainConfig config_;
  Path folder_;
  bool is_resumed_;
  std::optional<Dataset> data_;
  std::vector<TrainingTask> tasks_;
};

}  // namespace starhop
