#include "train/learner/learner.h"

#include <nlohmann/json.hpp>

#include "core/support/interrupt.h"
#include "search/network/tensor_file.h"
#include "train/selfplay/pipeline.h"

namespace starhop {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Learner::Counts, games, positions, earned_steps, game_length, rate,
                                                measured_at, new_games, new_positions, new_rounds, new_steps, new_loss,
                                                new_policy_loss)

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(EarlyStopping, least_loss, passes, last_change, cuts)

namespace {

constexpr size_t kMostHeldOut = 16'384;

double mean(double total, int64_t count) { return count > 0 ? total / static_cast<double>(count) : 0; }

}  // namespace

Learner::Learner(const TrainingTask& task, const TrainConfig& config, const ProcessGroup& group)
    : task_(task),
      config_(config),
      group_(group),
      trainer_(task.architecture->trainer(*task.start)),
      replay_(task.adapter->sample_shape(), config.learner.replay),
      held_out_(task.adapter->sample_shape(), kMostHeldOut),
      least_loss_model_(task.start) {
  constexpr int kUsualRounds = 50;
  counts_.game_length = kUsualRounds * seats();
  copy_model();
  publish();
}

int64_t Learner::games_for(int positions) const { return std::llround(std::ceil(positions / counts_.game_length)); }

void Learner::add(std::span<const GameSamples> new_games) {
  const int64_t before = replay_.added();
  double own_rounds = 0;
  for (const GameSamples& game : new_games) {
    replay_.add(game.samples);
    own_rounds += game.rounds;
  }
  std::array totals = {static_cast<double>(new_games.size()), static_cast<double>(replay_.added() - before), own_rounds,
                       replay_.size() == 0 ? 1.0 : 0.0};
  group_.all_reduce(totals);
  const auto [games, positions, rounds, ranks_with_nothing] = totals;
  if (games == 0) return;
  counts_.games += std::llround(games);
  counts_.new_games += std::llround(games);
  counts_.positions += std::llround(positions);
  counts_.new_positions += std::llround(positions);
  counts_.new_rounds += std::llround(rounds);
  counts_.game_length = std::max(positions / games, 1.0);
  if (ranks_with_nothing == 0)
    counts_.earned_steps += positions * config_.learner.reuse / config_.learner.batch / group_.size();
}

void Learner::learn(double rate) {
  constexpr double kWarmUpSteps = 100;
  const auto earned = static_cast<int64_t>(counts_.earned_steps);
  if (published_steps_ >= earned) return;
  const auto draw = [&](int64_t step) {
    replay_.draw(batches_[step % 2], config_.learner.batch,
                 Rng(~config_.job.seed, (step * group_.size() + group_.rank()) * kMaxSeats + seats()));
  };
  double value_loss = 0;
  const int64_t first = trainer_->steps();
  draw(first);
  for (int64_t step = first; step < earned; ++step) {
    throw_if_interrupted();
    const double warm_up = std::min(1.0, static_cast<double>(step + 1) / kWarmUpSteps);
    counts_.rate = rate * early_stopping_.rate_factor() * warm_up;
    share_out(step + 1 < earned ? 2 : 1, [&](size_t task) {
      if (task == 1) return draw(step + 1);
      const Losses losses = trainer_->step(batches_[step % 2], counts_.rate);
      value_loss += losses.value;
      counts_.new_loss += losses.value;
      counts_.new_policy_loss += losses.policy;
      ++counts_.new_steps;
    });
  }
  // A message for each step would take longer than the step.
  trainer_->synchronise(group_);

  if (!std::isfinite(counts_.new_loss + counts_.new_policy_loss))
    throw Diverged("the loss at {} seats is no longer a number", seats());
  recent_loss_ = mean(value_loss, earned - first);
  copy_model();
}

void Learner::publish() {
  model_ = next_model_;
  published_steps_ = trainer_->steps();
}

void Learner::copy_model() {
  try {
    next_model_ = trainer_->model();
  } catch (const InputError& error) {
    throw Diverged("the network for {} seats can no longer be played: {}", seats(), error.what());
  }
}

double Learner::validation_loss() const { return group_.broadcast(trainer_->loss(held_out_.everything())); }

void Learner::validate(int passes) {
  if (held_out_.size() == 0 || early_stopping_.has_stopped()) return;
  if (early_stopping_.observe(passes, validation_loss())) least_loss_model_ = model_;
}

const SharedModel& Learner::final_model() const {
  return held_out_.size() > 0 && validation_loss() > early_stopping_.least_loss ? least_loss_model_ : model_;
}

Metric Learner::measure(double seconds, GameAdapter::Strength strength) {
  const double elapsed = seconds - counts_.measured_at;
  Metric metric{.seats = seats(),
                .seconds = seconds,
                .games = counts_.games,
                .positions = positions(),
                .steps = trainer_->steps(),
                .learning_rate = counts_.rate,
                .mean_rounds = mean(static_cast<double>(counts_.new_rounds), counts_.new_games),
                .positions_per_second = elapsed > 0 ? static_cast<double>(counts_.new_positions) / elapsed : 0,
                .strength = std::move(strength.tallies),
                .uniform_accuracy = strength.uniform_accuracy};
  if (counts_.new_steps > 0) metric.loss = mean(counts_.new_loss, counts_.new_steps);
  if (counts_.new_policy_loss > 0) metric.policy_loss = mean(counts_.new_policy_loss, counts_.new_steps);
  if (held_out_.size() > 0) metric.validation_loss = trainer_->loss(held_out_.everything());
  counts_ = {counts_.games, counts_.positions, counts_.earned_steps, counts_.game_length, counts_.rate, seconds};
  return metric;
}

void Learner::add_to(TensorFile& file, nlohmann::json& state) const {
  state = {{"counts", counts_},
           {"steps", trainer_->steps()},
           {"replayed", replay_.added()},
           {"early_stopping", early_stopping_}};
  if (held_out_.size() > 0) least_loss_model_->add_to(file, prefix() + "best.");
  // A cycle that was cut short is played again by the same weights, so the run comes out as an unbroken one does.
  if (published_steps_ < trainer_->steps()) {
    state["published_steps"] = published_steps_;
    model_->add_to(file, prefix() + "published.");
  }
  trainer_->add_to(file, prefix());
  replay_.add_to(file, prefix() + "replay");
}

void Learner::read_from(const TensorFile& file, const nlohmann::json& state) {
  counts_ = state.at("counts");
  trainer_->read_from(file, prefix(), state.at("steps"));
  replay_.read_from(file, prefix() + "replay", state.at("replayed"));
  early_stopping_ = state.value("early_stopping", EarlyStopping());
  if (early_stopping_.passes > 0) least_loss_model_ = task_.architecture->read_from(file, prefix() + "best.");
  copy_model();
  publish();
  if (state.contains("published_steps")) {
    published_steps_ = state.at("published_steps");
    model_ = task_.architecture->read_from(file, prefix() + "published.");
  }
}

}  // namespace starhop
