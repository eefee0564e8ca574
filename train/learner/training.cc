#include "train/learner/training.h"

#include <nlohmann/json.hpp>

#include "core/support/log.h"
#include "core/support/running_clock.h"
#include "train/selfplay/pipeline.h"

namespace starhop {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ShuffledGames::Cursor, window, game)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Training::State, seconds, next_measure, budget, trained, cursor,
                                                dataset, snapshots, last_snapshot, games_at_snapshot,
                                                passes_at_snapshot, seconds_for_position)

namespace {

constexpr int kMeasurements = 30;
// Of a run's work, for rating the snapshots as they come and the final one.
constexpr double kRatingShare = 0.05;
constexpr double kFinalRatingShare = 0.035;

// Streams of the run's seed. The final table has its own, so its games have had no say in which network is kept.
constexpr uint64_t kProgressStream = 100;
constexpr uint64_t kFinalStream = 101;

// The work of one move. It is counted in nodes, not timed, so that a budget of positions always gives the same games.
double nodes_for_move(const PlayerSpec& player) {
  if (player.search.strategy == Strategy::kGreedy) return Budget::kNodesInSimulation;
  Budget budget(player.limits, 1);
  budget.require_effort_limit();
  constexpr double kGrowthForPly = 4;
  const double nodes_at_depth = Budget::kNodesInSimulation * std::pow(kGrowthForPly, budget.deepest() - 1);
  return std::clamp(budget.expected_nodes(), Budget::kNodesInSimulation, nodes_at_depth);
}

bool has_stopped(const Learner& learner) { return learner.early_stopping().has_stopped(); }

std::string budget_of(const TrainConfig& config) {
  return config.positions > 0 ? fmt::format("{} positions", config.positions)
                              : fmt::format("{} minutes", config.minutes);
}

}  // namespace

Training::Training(const TrainConfig& config, std::span<const TrainingTask> tasks, const Dataset* data,
                   const Path& folder, ProcessGroup group)
    : config_(config), tasks_(tasks), group_(std::move(group)), path_(folder), history_{folder.string()} {
  TrainConfig described = config;
  history_.settings = described.options().all_settings();
  const std::set<int> seat_counts(config.job.seats.begin(), config.job.seats.end());
  for (const TrainingTask& task : tasks) {
    const ProcessGroup branch = group_.branch(task.adapter->seats());
    learners_.emplace_back(task, config, branch);
    snapshots_.emplace_back(config, task, folder, group_);
    sources_.emplace_back(config, task, branch);
  }
  if (data != nullptr) {
    const bool learns_policy = tasks[0].architecture->samples().kind == SampleSpec::Kind::kPositions;
    data_.emplace(*data, config.job.seed, config.data.validation, seat_counts, learns_policy);
    const auto is_learnt = [&](const GameRecord& game) { return sources_[0].seats_to_learn(game) != 0; };
    if (!config.learner.learn_from.empty() && std::ranges::none_of(data_->read_window(0, false), is_learnt))
      throw InputError("learner.learn_from: no seat or player of {} is among {}", fmt::join(config.data.path, ", "),
                       config.learner.learn_from);
    for (const GameRecord& game : data_->held_out_games()) {
      const size_t number = std::ranges::find(learners_, game.seats(), &Learner::seats) - learners_.begin();
      learners_[number].hold_out(tasks[number].adapter->samples(game, sources_[number].seats_to_learn(game)));
    }
  }

  const std::string checkpoint = group_.broadcast([&] {
    folder_.emplace(folder, config);
    const Path loaded = folder_->load_checkpoint([&](const TensorFile& file) { restore(file); });
    if (data != nullptr) require_same_data(data->fingerprint());
    folder_->save_config(config);
    if (loaded.empty()) write_log("Training into {} for {}\n", folder, budget_of(config));
    if (!loaded.empty()) write_log("Resuming {} after {:.0f} s of training\n", folder, state_.seconds);
    return loaded.string();
  });
  if (!group_.is_root() && !checkpoint.empty()) restore(RunFolder::read_checkpoint(checkpoint));
  group_.broadcast(0);  // nothing is written until all have read
}

void Training::require_same_data(std::string fingerprint) {
  if (!state_.dataset.empty() && state_.dataset != fingerprint) {
    throw InputError(
        "{}: the dataset has changed: it held {} when {} began, and now holds {}; start a new run, with --init to go "
        "on from this one",
        fmt::join(config_.data.path, ", "), state_.dataset, path_, fingerprint);
  }
  state_.dataset = std::move(fingerprint);
}

const RunHistory& Training::run(const OnMetric& on_metric) {
  on_metric_ = on_metric;
  metrics_reported_ = history_.metrics.size();
  state_.games_at_snapshot.resize(learners_.size());
  if (state_.budget != budget_of(config_)) {
    const bool is_starting = state_.budget.empty();
    state_.budget = budget_of(config_);
    state_.trained = false;
    state_.next_measure = 0;
    state_.last_snapshot = fraction_done();
    history_ = {history_.name, history_.metrics, history_.settings};
    if (is_starting) save_start();
  }
  save_outputs();
  if (!state_.trained) train();
  if (group_.is_root() && !history_.is_finished) make_final_table();
  progress_.clear();
  return history_;
}

void Training::train() {
  const double seconds_before = state_.seconds;
  RunningClock clock;
  Stopwatch since_checkpoint;
  try {
    if (folder_ && !config_.init.empty() && history_.metrics.empty()) measure();
    // Whatever an interruption cuts short is the first thing that is due when the run resumes.
    while (fraction_done() < 1 && !std::ranges::all_of(learners_, has_stopped)) {
      throw_if_interrupted();
      if (is_snapshot_due()) take_snapshot(false);
      if (folder_ && state_.seconds > 0 && fraction_done() >= state_.next_measure) {
        measure();
        save_outputs();
      }
      if (since_checkpoint.seconds() >= config_.checkpoint_seconds) {
        save_checkpoint();
        since_checkpoint.restart();
      }
      run_cycle(true);
      state_.seconds = group_.broadcast(seconds_before + clock.seconds());
      if (group_.is_root() && progress_.due()) show_progress();
    }
    run_cycle(false);
    take_snapshot(true);
    state_.trained = true;
  } catch (const Interrupted&) {
    save_checkpoint();
    save_outputs();
    throw;
  } catch (const ModelFault&) {
    save_checkpoint();
    save_outputs();
    throw;
  } catch (const RankLost&) {
    save_checkpoint();
    throw;
  } catch (const Diverged& error) {
    history_.divergence = error.what();
    history_.is_finished = true;
    return save_outputs();
  }
  save_checkpoint();
}

void Training::run_cycle(bool with_new_games) {
  const Stopwatch stopwatch;
  const double rate = std::lerp(config_.learner.rate, config_.learner.final_rate, std::min(fraction_done(), 1.0));

  ShuffledGames::Cursor cursor = state_.cursor;
  std::vector<GameRecord> stored;
  if (data_ && with_new_games) stored = data_->next(cursor, config_.selfplay.chunk * learners_.size() * group_.size());
  JobList jobs;
  for (Learner& learner : std::views::reverse(learners_)) jobs.add([&] { learner.learn(rate); });
  for (size_t i = learners_.size(); with_new_games && i-- > 0;) {
    if (has_stopped(learners_[i])) continue;
    if (data_) {
      sources_[i].add_stored(jobs, learners_[i], stored);
    } else {
      sources_[i].add_selfplay(jobs, learners_[i], snapshots_[i]);
    }
  }
  const bool has_searched = with_new_games && !data_ && !sources_[0].is_warming_up(learners_[0]);
  jobs.run();

  JobList hand_overs;
  for (size_t i = 0; i < learners_.size(); ++i) hand_overs.add([&, i] { sources_[i].hand_over(learners_[i]); });
  hand_overs.run();

  if (config_.has_policy() && has_searched)
    state_.seconds_for_position =
        group_.broadcast(stopwatch.seconds() / static_cast<double>(config_.selfplay.chunk * learners_.size()));
  if (data_ && data_->passes_before(cursor) > passes())
    for (Learner& learner : learners_) learner.validate(data_->passes_before(cursor));
  state_.cursor = cursor;
}

int64_t Training::final_table_games() const {
  const int64_t opponents = std::ssize(kLevelNames) + config_.has_own_target() + !config_.evaluation.solution.empty();
  return std::ssize(learners_) * opponents * config_.evaluation.games;
}

double Training::final_table_seconds() const {
  constexpr double kMovesInGame = 30;
  const double moves = kMovesInGame * static_cast<double>(final_table_games());
  const PlayerSpec search = config_.search_of(config_.evaluation.search);
  if (search.limits.movetime > 0) return moves * search.limits.movetime / 1000 / ThreadLimit::current();
  // How long a model with a policy takes can only be measured.
  return moves * state_.seconds_for_position * nodes_for_move(search) /
         nodes_for_move(config_.search_of(config_.selfplay.search));
}

// The final rating and table come out of the budget, but never take more than half of it.
double Training::training_seconds() const {
  constexpr double kStartAndSave = 2;
  const double seconds = 60 * config_.minutes;
  const double final_rating_seconds = (kRatingShare / 3 + kFinalRatingShare) * seconds;
  return std::max(seconds - final_rating_seconds - final_table_seconds() - kStartAndSave, seconds / 2);
}

double Training::fraction_done() const {
  if (config_.positions == 0) return state_.seconds / training_seconds();
  // A network that has stopped early must not hold the others' schedule back.
  const bool all_stopped = std::ranges::all_of(learners_, has_stopped);
  double positions = 0;
  double networks = 0;
  for (const Learner& learner : learners_) {
    if (has_stopped(learner) && !all_stopped) continue;
    positions += static_cast<double>(learner.positions());
    ++networks;
  }
  return positions / networks / static_cast<double>(config_.positions);
}

void Training::show_progress() {
  double games = 0;
  double loss = 0;
  for (const Learner& learner : learners_) {
    games += static_cast<double>(learner.games());
    loss += learner.recent_loss() / static_cast<double>(learners_.size());
  }
  std::string ratings;
  for (const Selection& selection : history_.selections) {
    constexpr double kWidestMargin = 400;  // the first few games say nothing
    if (selection.games == 0 || selection.last_over_anchor.margin > kWidestMargin) continue;
    if (ratings.empty()) ratings = " | Elo vs " + selection.anchor;
    ratings += fmt::format(" {:+.0f}±{:.0f}", selection.last_over_anchor.elo, selection.last_over_anchor.margin);
  }
  const double left = state_.seconds * (1 / fraction_done() - 1) + final_table_seconds();
  progress_.show(state_.seconds / (state_.seconds + left),
                 fmt::format("{} games/s | loss {:.2f}{}", abbreviate(games / state_.seconds), loss, ratings), left);
}

int64_t Training::rating_games_for(double share, int64_t training_games) const {
  const double training_nodes =
      data_ ? Budget::kNodesInSimulation / 2 : nodes_for_move(config_.search_of(config_.selfplay.search));
  return std::llround(share * static_cast<double>(training_games) * training_nodes /
                      nodes_for_move(config_.rating_search()));
}

// A small dataset gives its strongest network within a few passes, long before the validation loss is least.
bool Training::have_passes_doubled() const { return passes() >= std::max(2 * state_.passes_at_snapshot, 2); }

// Snapshots come at the budget times powers of 1 / sqrt(2), and fewer in a run that is too short to rate them all.
bool Training::is_snapshot_due() const {
  constexpr double kFirstSnapshot = 1.0 / 32;
  constexpr int kLeastGames = 12;
  const auto step_of = [](double fraction) {
    return std::floor(2 * std::log2(std::max(fraction / kFirstSnapshot, 0.01)));
  };
  if (have_passes_doubled()) return true;
  const double steps = step_of(fraction_done()) - step_of(state_.last_snapshot);
  if (fraction_done() < kFirstSnapshot || steps < 1) return false;
  const int64_t new_games = learners_.back().games() - state_.games_at_snapshot.back();
  return steps >= 4 || rating_games_for(kRatingShare, new_games) >= kLeastGames;
}

void Training::take_snapshot(bool is_final) {
  // An interruption must leave nothing half done.
  std::vector<Snapshots> next = snapshots_;
  for (size_t i = 0; i < learners_.size(); ++i) {
    const Learner& learner = learners_[i];
    int64_t games = rating_games_for(kRatingShare, learner.games() - state_.games_at_snapshot[i]);
    if (is_final) games += rating_games_for(kFinalRatingShare, learner.games());
    if (is_final || have_passes_doubled()) games = std::max<int64_t>(games, config_.evaluation.games);
    next[i].add(state_.snapshots + 1, is_final || has_stopped(learner) ? learner.final_model() : learner.model(), games,
                is_final);
  }
  if (folder_) measure();

  snapshots_ = std::move(next);
  ++state_.snapshots;
  state_.last_snapshot = fraction_done();
  state_.passes_at_snapshot = passes();
  for (size_t i = 0; i < learners_.size(); ++i) {
    state_.games_at_snapshot[i] = learners_[i].games();
    if (!folder_) continue;
    const Selection selection = snapshots_[i].selection();
    Metric& metric = history_.metrics[history_.metrics.size() - learners_.size() + i];
    metric.snapshot = selection.last;
    metric.anchor = selection.anchor;
    metric.rating = selection.last_over_anchor;
  }
  save_outputs();
}

void Training::measure() {
  const Stopwatch stopwatch;
  const uint64_t seed = Rng(config_.job.seed, kProgressStream).next();
  // All the games come first, so that an interruption leaves nothing half done.
  std::vector<GameAdapter::Strength> strength;
  strength.reserve(learners_.size());
  for (size_t i = 0; i < learners_.size(); ++i) {
    strength.push_back(tasks_[i].adapter->rate(*learners_[i].model(), config_.evaluation.progress_search,
                                               config_.evaluation.progress_games, seed, false, {}));
  }
  for (size_t i = 0; i < learners_.size(); ++i)
    history_.metrics.push_back(learners_[i].measure(state_.seconds, std::move(strength[i])));

  // In a short run, or with a slow model, measuring must not crowd out training.
  constexpr double kLeastSecondsApart = 4;
  constexpr double kMostShare = 0.05;
  const double seconds_apart = std::max(kLeastSecondsApart, stopwatch.seconds() / kMostShare);
  const double least_step = config_.positions > 0 ? 0 : seconds_apart / training_seconds();
  state_.next_measure = fraction_done() + std::max(1.0 / kMeasurements, least_step);
}

void Training::make_final_table() {
  const int64_t total = final_table_games();
  int64_t played = 0;
  progress_.clear();
  Progress progress;
  const auto on_game = [&] { progress.show_games(++played, total); };
  std::vector<Tally> results;
  for (size_t i = 0; i < tasks_.size(); ++i) {
    const auto [tallies, uniform_accuracy] =
        tasks_[i].adapter->rate(*snapshots_[i].kept(), config_.evaluation.search, config_.evaluation.games,
                                Rng(config_.job.seed, kFinalStream).next(), true, on_game);
    results.append_range(tallies);
    history_.uniform_accuracy = uniform_accuracy;
  }
  history_.results = std::move(results);
  history_.is_finished = true;
  history_.save(folder_->path());
}

void Training::save_checkpoint() {
  if (!folder_) return;
  TensorFile checkpoint;
  nlohmann::json state = {{"run", state_}, {"metrics", history_.metrics}};
  for (size_t i = 0; i < learners_.size(); ++i) {
    nlohmann::json& own = state["students"][std::to_string(learners_[i].seats())];
    learners_[i].add_to(checkpoint, own);
    own["league"] = snapshots_[i].state();
    own["pool"] = sources_[i].pool().state();
  }
  // As a tensor, so that the checksum covers it.
  const std::string text = state.dump();
  checkpoint.add<char>("state", text, {std::ssize(text)});
  folder_->save_checkpoint(checkpoint);
}

void Training::restore(const TensorFile& checkpoint) try {
  const auto state = nlohmann::json::parse(checkpoint.get<char>("state", checkpoint.shape("state")));
  state_ = state.at("run");
  state.at("metrics").get_to(history_.metrics);
  for (size_t i = 0; i < learners_.size(); ++i) {
    const nlohmann::json& own = state.at("students").at(std::to_string(learners_[i].seats()));
    learners_[i].read_from(checkpoint, own);
    sources_[i].pool().restore(own.value("pool", nlohmann::json::object()));
    own.contains("league") ? snapshots_[i].restore(own.at("league")) : snapshots_[i].restart_from_kept();
  }
  if (state_.trained) history_.load_results(path_);
} catch (const nlohmann::json::exception& error) {
  throw InputError("its state cannot be read: {}", error.what());
}

Selection Training::selection_of(size_t number) const {
  Selection selection = snapshots_[number].selection();
  const Learner& learner = learners_[number];
  if (!has_stopped(learner)) return selection;
  selection.has_collapsed = false;  // overfitting is the expected end of a small dataset

  // With as many passes over more games, it would have stopped at the end of its budget.
  selection.passes = learner.early_stopping().passes;
  const double games_in_pass = static_cast<double>(learner.games()) / static_cast<double>(selection.passes);
  const double used = fraction_done() * static_cast<double>(selection.passes) / passes();
  const double games_needed = std::max(games_in_pass * (1 / used - 1), 1.0);
  const double second_digit = std::pow(10, std::max(std::floor(std::log10(games_needed)) - 1, 0.0));
  selection.games_needed = std::llround(second_digit * std::ceil(games_needed / second_digit));
  return selection;
}

// A checkpoint needs the start's snapshot, and networks/ must not appear before a checkpoint.
void Training::save_start() {
  for (Snapshots& snapshots : snapshots_) snapshots.save_new();
  save_checkpoint();
}

void Training::save_outputs() {
  for (Snapshots& snapshots : snapshots_) snapshots.save();
  if (!folder_) return;
  // A finished run's ratings stand, even if its snapshots have since been deleted.
  if (!history_.is_finished) {
    history_.selections.clear();
    for (size_t i = 0; i < learners_.size(); ++i) history_.selections.push_back(selection_of(i));
  }
  history_.save(folder_->path());
  while (on_metric_ && metrics_reported_ < history_.metrics.size())
    on_metric_(history_.name, history_.metrics[metrics_reported_++]);
}

}  // namespace starhop
