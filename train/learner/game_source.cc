#include "train/learner/game_source.h"

#include "core/support/interrupt.h"
#include "train/config/launcher.h"

namespace starhop {

GameSource::GameSource(const TrainConfig& config, const TrainingTask& task, ProcessGroup group)
    : config_(&config),
      adapter_(task.adapter.get()),
      group_(std::move(group)),
      pool_(config, adapter_->seats()),
      learns_every_seat_(config.learner.learn_from.empty() &&
                         (!config.data.path.empty() || config.pool(adapter_->seats()).empty())) {}

SeatSet GameSource::seats_to_learn(const GameRecord& game) const {
  if (learns_every_seat_) return kAllSeats;
  const std::vector<std::string>& chosen = config_->learner.learn_from;
  const auto is_chosen = [&](std::string_view word) {
    return chosen.empty() ? word == PoolEntry::kSelf : std::ranges::contains(chosen, word);
  };
  SeatSet seats = 0;
  for (int seat = 0; seat < game.seats(); ++seat) {
    const std::string& player = game.players[seat];
    const bool is_chosen_snapshot = player.starts_with(Snapshots::kFolder) && is_chosen(PoolEntry::kSnapshots);
    seats |= (is_chosen("all") || is_chosen(std::to_string(seat)) || is_chosen(player) || is_chosen_snapshot) << seat;
  }
  return seats;
}

bool GameSource::is_warming_up(const Learner& learner) const {
  return config_->init.empty() && learner.positions() < config_->selfplay.warmup;
}

void GameSource::add_selfplay(JobList& jobs, const Learner& learner, const Snapshots& snapshots) {
  pool_.prepare(snapshots.opponents());
  results_.assign(learner.games_for(config_->selfplay.chunk), {});
  add_games(jobs, std::ssize(results_),
            [this, play = adapter_->selfplay(player_of(learner), pool_.opponents()),
             first = learner.games()](int64_t number) {
              const int64_t index = first + Part{group_.rank(), group_.size()}.index_of(number);
              const Seating seating = pool_.draw(index);
              GameRecord game = play(index, seating);
              results_[number] = pool_.results_of(game, seating);
              return game;
            });
}

void GameSource::add_stored(JobList& jobs, const Learner& learner, std::span<GameRecord> stored) {
  std::vector<GameRecord*> own;
  for (size_t number = 0; GameRecord& game : stored)
    if (game.seats() == learner.seats() && std::cmp_equal(number++ % group_.size(), group_.rank()))
      own.push_back(&game);
  add_games(jobs, std::ssize(own), [own, play_on = adapter_->play_on(player_of(learner))](int64_t game) {
    return play_on(std::move(*own[game]));
  });
}

void GameSource::add_games(JobList& jobs, int64_t games, std::function<GameRecord(int64_t)> game_of) {
  samples_.assign(games, {});
  jobs.add_games(games, adapter_->games_at_once(), [this, game_of = std::move(game_of)](int64_t number) {
    throw_if_interrupted();
    const GameRecord game = game_of(number);
    const int rounds = (game.decided_at + game.seats() - 1) / game.seats();
    samples_[number] = {adapter_->samples(game, seats_to_learn(game)), rounds};
  });
}

void GameSource::hand_over(Learner& learner) {
  learner.publish();
  learner.add(std::exchange(samples_, {}));
  if (!results_.empty()) pool_.record(std::exchange(results_, {}), group_);
}

}  // namespace starhop
