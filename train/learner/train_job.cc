#include "train/learner/train_job.h"

#include "search/network/policy_network.h"
#include "search/players/boards.h"
#include "train/learner/training.h"
#include "train/selfplay/pipeline.h"

namespace starhop {

TrainJob::TrainJob(TrainConfig config, const Options& given, Path folder, const MakeArchitecture& make_architecture)
    : config_(std::move(config)),
      folder_(std::move(folder)),
      is_resumed_(!folder_.empty() && RunFolder::has_checkpoint(folder_)) {
  if (!config_.data.path.empty()) fit_to_data(given);
  config_.job.settle(given);
  for (const std::string& rules : data_ ? data_->rules() : std::set<std::string>())
    require_board_of_game(rules, config_.job.layout(config_.job.seats[0]));
  config_.fit_to_game(given);
  if (!config_.init.empty()) in_context("init", [&] { fit_to_init(given); });
  if (is_resumed_) keep_defaults_of_run(given);
  std::ranges::sort(config_.job.seats);
  if (!folder_.empty()) RunFolder::require_usable(folder_, config_);
  // A run's settings cannot be changed, so one that has begun goes on with those it has.
  if (!is_resumed_) config_.refuse_idle_settings();

  for (const int seats : config_.job.seats) {
    TrainingTask& task = tasks_.emplace_back(make_architecture(config_, seats));
    task.adapter = GameAdapter::of(config_, seats, task.architecture->samples());
    task.start = starting_model(*task.architecture, seats);
  }
}

// Defaults get better from version to version, and the same command must still resume a run.
void TrainJob::keep_defaults_of_run(const Options& given) {
  TrainConfig stored = RunFolder::stored_config(folder_);
  const Options stored_options = stored.options();
  Options own = config_.options();
  for (const char* key :
       {"network.features", "network.layers", "selfplay.search", "selfplay.warmup", "selfplay.chunk", "learner.batch",
        "learner.rate", "learner.weight_decay", "learner.lambda", "learner.reuse", "learner.replay"})
    if (!given.given(key)) own.set(key, {stored_options.text_of(key)});
}

void TrainJob::fit_to_data(const Options& given) {
  const Dataset& data = data_.emplace(config_.data.path);
  JobConfig& job = config_.job;
  const std::set<int> seats = data.seat_counts();
  if (given.given("game")) data.require_game(job.game);
  job.game = data.game();
  if (!given.given("rules")) job.rules = data.usual_rules();
  if (!given.given("seats")) job.seats.assign(seats.begin(), seats.end());
  for (const int count : job.seats) {
    if (!seats.contains(count))
      throw InputError("{}: it has no games with {} seats, only with {}", fmt::join(config_.data.path, ", "), count,
                       fmt::join(seats, ", "));
  }
}

// A run that has begun no longer needs the networks that it started from.
TrainConfig TrainJob::settings_of_init() const {
  TrainConfig fitted = config_;
  if (is_resumed_) {
    fitted.options().read(folder_ / RunFolder::kConfigFile);
    return fitted;
  }
  const PlayerSpec player = PlayerSpec::parse(config_.init);
  if (!player.is_network()) throw InputError("{} has no network", quote(config_.init));
  if (!is_yaml_file(config_.init) && (player.limits.any() || player.search != SearchSettings()))
    throw InputError("only its networks are used, so it takes no options; see selfplay.search");
  fitted.job.drop_unplayable(player);

  const Path file = player.network_file(fitted.job.layout(fitted.job.seats[0]));
  if (PolicyNetwork::is_in(file)) {
    const PolicyNetwork network = PolicyNetwork::load(file);
    fitted.network = {.kind = network.kind, .layers = network.layers};
  } else {
    const NetworkShape shape = Network::load(file).shape;
    fitted.network = {NetworkKind::kNnue, shape.features, shape.widths};
  }
  return fitted;
}

void TrainJob::fit_to_init(const Options& given) {
  // The full rate would undo the fine detail that a trained network has, and a short run cannot win that back.
  constexpr double kFineTuningRate = 1.0 / 8;
  const TrainConfig fitted = settings_of_init();
  if (!given.given("network.kind")) config_.network.kind = fitted.network.kind;
  config_.fit_to_game(given);  // the defaults depend on the kind

  if (!given.given("seats")) config_.job.seats = fitted.job.seats;
  if (!given.given("network.features")) config_.network.features = fitted.network.features;
  if (!given.given("network.layers") && !fitted.network.layers.empty()) config_.network.layers = fitted.network.layers;
  if (!given.given("learner.rate"))
    config_.learner.rate = is_resumed_ ? fitted.learner.rate : config_.learner.rate * kFineTuningRate;
}

SharedModel TrainJob::starting_model(const Architecture& architecture, int seats) const {
  if (config_.init.empty() || is_resumed_) return architecture.untrained(config_.job.seed);
  return in_context("init", [&] {
    return architecture.load(PlayerSpec::parse(config_.init).network_file(config_.job.layout(seats)));
  });
}

std::optional<RunHistory> TrainJob::run(const OnMetric& on_metric) const {
  const ThreadLimit threads(config_.job.threads);
  const ProcessGroup group = ProcessGroup::join();
  const Path folder =
      group.broadcast([&] { return (folder_.empty() ? RunFolder::default_path(config_) : folder_).string(); });
  Training training(config_, tasks_, data_ ? &*data_ : nullptr, folder, group);
  const RunHistory& history = training.run(on_metric);
  return group.is_root() ? std::optional(history) : std::nullopt;
}

}  // namespace starhop
