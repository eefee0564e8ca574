#include "train/config/train_config.h"

#include "search/network/network.h"
#include "train/config/games.h"
#include "train/config/player_spec.h"

namespace starhop {

Options TrainConfig::options() {
  const auto check_search = [](const std::string& text) { PlayerSpec::parse_search(text); };
  const auto tidy_path = [](std::string& text) {
    while (text.size() > 1 && text.ends_with('/')) text.pop_back();
  };
  Options options;
  job.declare(options);
  options.add("minutes", minutes, 0.001, 1'000'000).may_change = true;
  options.add("positions", positions, 0, 1'000'000'000'000'000).may_change = true;
  options.add("init", init, tidy_path);
  options.add("device", learner.device, kDeviceNames).may_change = true;
  options.add("checkpoint_seconds", checkpoint_seconds, 0.01, 86'400).may_change = true;

  options.add("network.layers", network.layers, 1, NetworkShape::kWidest, check_widths);

  options.add("selfplay.search", selfplay.search, check_search);
  selfplay.exploration.declare(options, "selfplay.");
  options.add("selfplay.round_limit", selfplay.round_limit, 25, 150);
  options.add("selfplay.warmup", selfplay.warmup, 0, 1'000'000'000'000);
  options.add("selfplay.chunk", selfplay.chunk, 256, 262'144);

  options.add("data.path", data.path, tidy_path);
  options.add("data.validation", data.validation, 0, 0.5);

  options.add("learner.batch", learner.batch, 16, 32'768);
  options.add("learner.rate", learner.rate, 0, 1e30);
  options.add("learner.final_rate", learner.final_rate, 0, 1e30);
  options.add("learner.weight_decay", learner.weight_decay, 0, 10);
  options.add("learner.lambda", learner.lambda, 0, 1);
  options.add("learner.others", learner.others, 0, 10);
  options.add("learner.reuse", learner.reuse, 0.01, 100);
  options.add("learner.replay", learner.replay, 1024, 4'194'304);

  options.add("evaluation.games", evaluation.games, 1, 1'000'000);
  options.add("evaluation.search", evaluation.search, check_search);
  options.add("evaluation.rating_nodes", evaluation.rating_nodes, 1, 100'000'000);
  options.add("evaluation.progress_games", evaluation.progress_games, 1, 1'000'000);
  options.add("evaluation.progress_search", evaluation.progress_search, check_search);
  return options;
}

void TrainConfig::fit_to_game(const Options& given) {
  Options own = options();
  Games::with(job.game, [&]<Game G>() {
    for (const std::string_view assignment : split(Customs<G>::kTraining))
      if (!given.given(Options::key_of(assignment))) own.assign(assignment);
  });
}

PlayerSpec TrainConfig::rating_search() const {
  PlayerSpec spec = PlayerSpec::parse_search(evaluation.search);
  const int64_t own_nodes = spec.limits.nodes > 0 ? spec.limits.nodes : kMostNodes;
  spec.limits = {.depth = spec.limits.depth, .nodes = std::min<int64_t>(own_nodes, evaluation.rating_nodes)};
  spec.search.threads = 1;
  return spec;
}

void TrainConfig::choose_budget(bool has_minutes, bool has_positions) {
  if (has_minutes && has_positions && positions > 0) throw InputError("give minutes or positions, not both");
  if (has_minutes) positions = 0;
}

void TrainConfig::refuse_idle_settings() const {
  TrainConfig own = *this;
  TrainConfig usual{.job = job};
  usual.fit_to_game(TrainConfig().options());
  const Options own_options = own.options();
  const Options usual_options = usual.options();
  const auto refuse = [&](std::string_view key, std::string_view reason) {
    if (own_options.text_of(key) != usual_options.text_of(key))
      throw InputError("{}: it has no effect {}", key, reason);
  };
  if (data.path.empty()) refuse("data.validation", "without --data");
  if (job.seats == std::vector{2}) refuse("learner.others", "at two seats");
  for (const std::string_view key : {"search", "opening", "epsilon", "temperature", "round_limit"})
    if (!data.path.empty()) refuse(fmt::format("selfplay.{}", key), "with --data");

  for (const char* key : {"selfplay.search", "evaluation.search", "evaluation.progress_search"}) {
    const PlayerSpec search = PlayerSpec::parse_search(own_options.text_of(key));
    for (const int seats : job.seats) in_context(key, [&] { search.check_search(job.game, seats); });
  }
}

}  // namespace starhop
