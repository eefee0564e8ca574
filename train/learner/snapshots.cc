#include "train/learner/snapshots.h"

#include <nlohmann/json.hpp>

#include "train/config/launcher.h"
#include "train/learner/run_folder.h"
#include "train/selfplay/job_list.h"

namespace starhop {
namespace {

constexpr uint64_t kLeagueStream = 102;  // of the run's seed

std::string name_of(int snapshot) { return fmt::format("{}/{:02}", Snapshots::kFolder, snapshot); }

}  // namespace

Snapshots::Snapshots(const TrainConfig& config, const TrainingTask& task, Path run, ProcessGroup group)
    : task_(&task),
      seats_(task.adapter->seats()),
      seed_(Rng(config.job.seed, kLeagueStream).next()),
      run_(std::move(run)),
      file_name_(network_file_name(config.job.game, seats_)),
      group_(std::move(group)),
      league_(seats_, seed_, name_of(0), !config.init.empty(), config.best_response),
      best_(config.best_response.empty() ? task.adapter->shipped_model() : nullptr),
      players_{{league_.baseline(), nullptr}},
      target_(config.best_response) {
  enter(name_of(0), task.start);
  choose_anchor();
}

void Snapshots::enter(const std::string& name, const SharedModel& model) {
  players_[name] = model;
  unsaved_.insert(name);
}

// Its name holds its checksum, so games against an earlier release's `best` are not taken for games against this one.
void Snapshots::choose_anchor() {
  if (!best_) return;
  const std::string& start = league_.snapshots().front();
  const uint64_t checksum = best_->checksum();
  const std::string name = players_.at(start)->checksum() == checksum ? start : fmt::format("best {:x}", checksum);
  players_[name] = best_;
  league_.set_anchor(name);
}

std::vector<Opponent> Snapshots::opponents() const {
  std::vector<Opponent> opponents;
  for (const std::string& name : league_.snapshots() | std::views::drop(league_.is_start_trained() ? 0 : 1))
    opponents.push_back({name, players_.at(name)});
  return opponents;
}

void Snapshots::add(int number, const SharedModel& model, int64_t games, bool is_final) {
  league_.add_snapshot(name_of(number));
  enter(name_of(number), model);
  // In stages, so that the later games go to whichever rival the earlier ones bring out.
  const int stages = is_final ? 3 : 1;
  for (int stage = 0; stage < stages; ++stage) play(games / stages, is_final);
  constexpr int kMostExtraStages = 4;
  constexpr int kGamesInExtraStage = 48;
  for (int stage = 0; is_final && stage < kMostExtraStages && league_.is_in_doubt(); ++stage)
    play(kGamesInExtraStage, is_final);
  thin_out();
}

void Snapshots::play(int64_t games, bool is_final) {
  std::vector<League::Match> matches = league_.plan(games, is_final);
  std::vector<GameAdapter::ScoreGame> play_game;
  std::vector<std::pair<size_t, int64_t>> all_games;  // the match, and the game within it
  for (const League::Match& match : matches) {
    for (int64_t game = 0; game < std::ssize(match.winners); ++game) all_games.emplace_back(play_game.size(), game);
    play_game.push_back(task_->adapter->match({players_.at(match.players[0]), players_.at(match.players[1])},
                                              league_.schedule(), seed_));
  }
  std::vector<double> winners(all_games.size());
  const Part own{group_.rank(), group_.size()};
  JobList jobs;
  jobs.add_games(own.games_of(std::ssize(all_games)), task_->adapter->games_at_once(), [&](int64_t number) {
    throw_if_interrupted();
    const auto [match, game] = all_games[own.index_of(number)];
    winners[own.index_of(number)] = play_game[match](matches[match].first_game + game);
  });
  jobs.run();
  group_.all_reduce(winners);
  for (size_t i = 0; const auto& [match, game] : all_games)
    matches[match].winners[game] = static_cast<uint8_t>(winners[i++]);
  league_.add(std::move(matches), is_final);
}

// Only a run that is extended again and again has too many.
void Snapshots::thin_out() {
  constexpr size_t kMostSnapshots = 24;
  const std::vector<std::string>& names = league_.snapshots();
  if (names.size() <= kMostSnapshots) return;
  const std::string oldest = names[names[1] == league_.kept() ? 2 : 1];
  league_.remove_snapshot(oldest);
  players_.erase(oldest);
  dropped_.push_back(oldest);
}

void Snapshots::save_new() {
  for (const std::string& name : std::exchange(unsaved_, {})) {
    if (!group_.is_root()) break;
    create_directories(run_ / name);
    AtomicFile::remove_leftovers(run_ / name);
    players_.at(name)->save(file_in(name));
  }
}

void Snapshots::save() {
  save_new();
  const auto dropped = std::exchange(dropped_, {});
  if (!group_.is_root()) return;
  kept()->save(file_in(RunFolder::kNetworks));
  for (const std::string& name : dropped) {
    remove(file_in(name));
    if (is_empty(run_ / name)) remove(run_ / name);
  }
}

nlohmann::json Snapshots::state() const { return league_.state(); }

// Snapshots may have been deleted to save space.
void Snapshots::restore(const nlohmann::json& state) {
  league_.restore(state);
  const auto is_there = [&](const std::string& name) { return exists(file_in(name)); };
  if (!is_there(league_.snapshots().front()) || !is_there(league_.kept())) return restart_from_kept();
  unsaved_.clear();
  for (const std::string& name : std::vector(league_.snapshots())) {
    if (is_there(name)) {
      players_[name] = task_->architecture->load(file_in(name));
    } else {
      league_.remove_snapshot(name);
    }
  }
  choose_anchor();
}

void Snapshots::restart_from_kept() {
  if (!exists(file_in(RunFolder::kNetworks))) return;  // the run was killed before it had learnt anything
  league_ = League(seats_, seed_, name_of(0), true, target_);
  enter(name_of(0), task_->architecture->load(file_in(RunFolder::kNetworks)));
  choose_anchor();
}

}  // namespace starhop
