#include "train/learner/training.h"

#include <tbb/parallel_for.h>

#include <nlohmann/json.hpp>

#include "core/support/log.h"
#include "core/support/running_clock.h"

namespace starhop {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ShuffledGames::Cursor, window, game)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Training::State, seconds, next_measure, budget, trained, cursor)

namespace {

constexpr int kMeasurements = 30;

// Streams of the run's seed. The final table has its own, since the others have had a say in which network is kept.
constexpr uint64_t kProgressStream = 100;
constexpr uint64_t kFinalStream = 101;

// Starts the jobs in order. With the long ones first, the short ones fill the gaps and the threads end together.
void run_jobs(const std::vector<std::function<void()>>& jobs) {
  std::atomic<size_t> next = 0;
  tbb::parallel_for(0, ThreadLimit::current(), [&](int /*thread*/) {
    for (size_t job = next++; job < jobs.size(); job = next++) jobs[job]();
  });
}

std::string budget_of(const TrainConfig& config) {
  return config.positions > 0 ? fmt::format("{} positions", config.positions)
                              : fmt::format("{} minutes", config.minutes);
}

}  // namespace

Training::Training(const TrainConfig& config, const Coach& coach, std::span<const Network> starts, const Dataset* data,
                   const Path& folder, Team team)
    : config_(config), coach_(coach), team_(std::move(team)), path_(folder), history_{folder.string()} {
  const std::set<int> seat_counts(config.job.seats.begin(), config.job.seats.end());
  for (const Network& start : starts)
    students_.emplace_back(start, coach.syllabus(), config, team_.branch(start.shape.seats));
  if (data != nullptr) {
    data_.emplace(*data, config.job.seed, config.data.validation, seat_counts);
    for (const GameRecord& game : data_->held_out_games()) student_for(game.seats()).hold_out(coach.samples(game));
  }

  const std::string checkpoint = team_.agree_on([&] {
    folder_.emplace(folder, config);
    const Path loaded = folder_->load_checkpoint([&](const TensorFile& file) { restore(file); });
    if (loaded.empty()) write_log("Training into {} for {}\n", folder, budget_of(config));
    if (!loaded.empty()) write_log("Resuming {} after {:.0f} s of training\n", folder, state_.seconds);
    return loaded.string();
  });
  if (!team_.leads() && !checkpoint.empty()) restore(RunFolder::read_checkpoint(checkpoint));
  team_.agree_on(0);  // nothing is written until all have read
}

Student& Training::student_for(int seats) { return *std::ranges::find(students_, seats, &Student::seats); }

const RunHistory& Training::run() {
  if (state_.budget != budget_of(config_)) {
    const bool starting = state_.budget.empty();
    state_ = {.seconds = state_.seconds, .budget = budget_of(config_), .cursor = state_.cursor};
    history_.results.clear();
    if (starting) save_checkpoint();
  }
  save_outputs();
  if (!state_.trained) train();
  if (!team_.leads()) return history_;
  if (history_.results.empty()) rate_networks();
  progress_.clear();
  for (const Student& student : students_)
    if (student.collapsed())
      write_log("Strength at {} seats collapsed, so the best earlier network was kept\n", student.seats());
  return history_;
}

void Training::train() {
  const double seconds_before = state_.seconds;
  RunningClock clock;
  Stopwatch since_checkpoint;
  try {
    // A network that the run starts from is the first candidate for best.
    if (!config_.init.empty() && state_.seconds == 0) measure();
    while (fraction_done() < 1) {
      throw_if_interrupted();
      if (since_checkpoint.seconds() >= config_.checkpoint_seconds) {
        save_checkpoint();
        since_checkpoint.restart();
      }
      run_cycle(true);
      state_.seconds = team_.agree_on(seconds_before + clock.seconds());
      if (fraction_done() >= state_.next_measure && fraction_done() < 1) measure();
      if (team_.leads() && progress_.due()) show_progress();
    }
    run_cycle(false);
    measure();
    state_.trained = true;
  } catch (const Interrupted&) {
    save_checkpoint();
    save_outputs();
    throw;
  } catch (const TeamBroken&) {
    save_checkpoint();
    throw;
  } catch (const Diverged& error) {
    for (const Student& student : students_)
      if (folder_) folder_->save_network(student.best_network());
    throw Failure("training diverged: {}. {} keeps the best networks so far; try a lower learner.rate", error.what(),
                  path_);
  }
  save_checkpoint();
}

void Training::run_cycle(bool with_new_games) {
  // A cycle that is left to finish keeps a resumed run the same as an unbroken one, but saving must not wait long.
  constexpr double kPatience = 0.5;
  const Stopwatch stopwatch;
  const auto hurry = [&] { return interrupted() && stopwatch.seconds() > kPatience; };
  const double rate = std::lerp(config_.learner.rate, config_.learner.final_rate, std::min(fraction_done(), 1.0));

  ShuffledGames::Cursor cursor = state_.cursor;
  std::vector<GameRecord> stored;
  if (data_ && with_new_games) stored = data_->next(cursor, config_.selfplay.chunk * students_.size() * team_.size());
  std::vector<Coach::PlayGame> sources(students_.size());
  std::vector<std::vector<Student::Lesson>> lessons(students_.size());

  std::vector<std::function<void()>> jobs;
  for (Student& student : std::views::reverse(students_)) jobs.emplace_back([&] { student.learn(rate, hurry); });
  for (size_t i = students_.size(); with_new_games && i-- > 0;) {
    const Student& student = students_[i];
    if (data_) {
      std::vector<GameRecord*> own;
      for (size_t number = 0; GameRecord& game : stored)
        if (game.seats() == student.seats() && std::cmp_equal(number++ % team_.size(), team_.rank()))
          own.push_back(&game);
      lessons[i].resize(own.size());
      sources[i] = [own = std::move(own)](int64_t game) { return std::move(*own[game]); };
    } else {
      const bool warming_up = config_.init.empty() && student.positions() < config_.selfplay.warmup;
      lessons[i].resize(student.games_for(config_.selfplay.chunk));
      sources[i] = [play = coach_.selfplay(student.seats(), warming_up ? nullptr : student.player()),
                    first = student.games(), part = Part{team_.rank(), team_.size()}](int64_t game) {
        return play(first + part.index_of(game));
      };
    }
    for (int64_t number = 0; number < std::ssize(lessons[i]); ++number) {
      jobs.emplace_back([&, i, number] {
        if (hurry()) throw Interrupted();
        const GameRecord game = sources[i](number);
        lessons[i][number] = {coach_.samples(game), (game.decided_at + game.seats() - 1) / game.seats()};
      });
    }
  }
  run_jobs(jobs);
  if (team_.size() > 1) throw_if_interrupted();  // the ranks may have skipped different steps
  jobs.clear();
  for (size_t i = 0; i < students_.size(); ++i) jobs.emplace_back([&, i] { students_[i].add(lessons[i]); });
  run_jobs(jobs);
  state_.cursor = cursor;
}

double Training::rating_seconds() const {
  constexpr double kMovesInGame = 30;
  const double games = static_cast<double>(students_.size() * kLevelNames.size()) * config_.evaluation.games;
  const double movetime = PlayerSpec::parse_search(config_.evaluation.search).limits.movetime;
  return games * kMovesInGame * movetime / 1000 / ThreadLimit::current();
}

// The final table comes out of the budget, but never takes more than half of it.
double Training::training_seconds() const {
  constexpr double kStartAndSave = 2;
  return std::max(60 * config_.minutes - rating_seconds() - kStartAndSave, 30 * config_.minutes);
}

double Training::fraction_done() const {
  if (config_.positions == 0) return state_.seconds / training_seconds();
  double positions = 0;
  for (const Student& student : students_) positions += static_cast<double>(student.positions());
  return positions / static_cast<double>(students_.size()) / static_cast<double>(config_.positions);
}

void Training::show_progress() {
  double games = 0;
  double loss = 0;
  std::vector<std::string> strength;
  for (const Student& student : students_) {
    games += static_cast<double>(student.games());
    loss += student.recent_loss() / static_cast<double>(students_.size());
  }
  for (const Metric& metric : history_.metrics | std::views::reverse | std::views::take(students_.size()))
    strength.insert(strength.begin(), fmt::format("{:.0f}", 100 * metric.strength.back().share()));
  const double left = state_.seconds * (1 / fraction_done() - 1) + rating_seconds();
  progress_.show(state_.seconds / (state_.seconds + left),
                 fmt::format("{} games/s | loss {:.2f} | vs hard {}%", abbreviate(games / state_.seconds), loss,
                             fmt::join(strength, "/")),
                 left);
}

void Training::measure() {
  if (!folder_) return;
  const uint64_t seed = Rng(config_.job.seed, kProgressStream).next();
  std::vector<std::vector<Tally>> strength;
  strength.reserve(students_.size());
  for (const Student& student : students_)
    strength.push_back(
        coach_.rate(student.player(), config_.evaluation.progress_search, config_.evaluation.progress_games, seed, {}));
  for (size_t i = 0; i < students_.size(); ++i)
    history_.metrics.push_back(students_[i].measure(state_.seconds, strength[i]));
  // In a short run, measuring must not crowd out training.
  constexpr double kLeastSecondsApart = 4;
  const double least_step = config_.positions > 0 ? 0 : kLeastSecondsApart / training_seconds();
  state_.next_measure = fraction_done() + std::max(1.0 / kMeasurements, least_step);
  save_outputs();
}

void Training::rate_networks() {
  const auto total = static_cast<int64_t>(students_.size() * kLevelNames.size()) * config_.evaluation.games;
  int64_t played = 0;
  progress_.clear();
  Progress progress;
  const auto on_game = [&] { progress.show_games(++played, total); };
  std::vector<Tally> results;
  for (const Student& student : students_) {
    std::ranges::move(
        coach_.rate(std::make_shared<const QuantisedNetwork>(student.trusted_network()), config_.evaluation.search,
                    config_.evaluation.games, Rng(config_.job.seed, kFinalStream).next(), on_game),
        std::back_inserter(results));
  }
  history_.results = std::move(results);
  history_.save(folder_->path());
}

void Training::save_checkpoint() {
  if (!folder_) return;
  TensorFile checkpoint;
  nlohmann::json state = {{"run", state_}, {"metrics", history_.metrics}};
  for (const Student& student : students_)
    student.add_to(checkpoint, state["students"][std::to_string(student.seats())]);
  // As a tensor, so that the checksum covers it.
  const std::string text = state.dump();
  checkpoint.add<char>("state", text, {std::ssize(text)});
  folder_->save_checkpoint(checkpoint);
}

void Training::restore(const TensorFile& checkpoint) try {
  const auto state = nlohmann::json::parse(checkpoint.get<char>("state", checkpoint.shape("state")));
  state_ = state.at("run");
  state.at("metrics").get_to(history_.metrics);
  for (Student& student : students_)
    student.read_from(checkpoint, state.at("students").at(std::to_string(student.seats())));
  if (state_.trained) history_.results = RunHistory::load_results(path_);
} catch (const nlohmann::json::exception& error) {
  throw InputError("its state cannot be read: {}", error.what());
}

void Training::save_outputs() {
  if (!folder_) return;
  for (const Student& student : students_) folder_->save_network(student.trusted_network());
  history_.save(folder_->path());
}

}  // namespace starhop
