#include "train/config/train_config.h"

#include "search/games.h"
#include "search/network/network.h"
#include "search/players/player_spec.h"

namespace starhop {

namespace {

// configs/train-NAME.yaml.
const std::map<std::string_view, std::string_view> kGameDefaults = {
#include "game_defaults.inc"
};

// For a network with a policy: configs/alphazero.yaml.
const std::map<std::string_view, std::string_view> kPolicyDefaults = {
#include "policy_defaults.inc"
};

}  // namespace

PoolEntry PoolEntry::parse(std::string_view text) {
  constexpr std::string_view kWeight = ",weight=";
  const size_t end = text.rfind(kWeight);
  PoolEntry entry{std::string(trim(text.substr(0, end)))};
  if (end != std::string_view::npos)
    entry.weight =
        in_context("weight", [&] { return parse_number(trim(text.substr(end + kWeight.size())), 1e-6, 1e6); });
  return entry;
}

bool TrainConfig::has_own_target() const {
  return !best_response.empty() && !std::ranges::contains(kLevelNames, best_response);
}

std::vector<PoolEntry> TrainConfig::pool(int seats) const {
  if (selfplay.opponents.empty() && !best_response.empty()) return {{best_response}};
  // Opposite seats can both gain by leaving marbles at home, and self-play alone comes to rely on that.
  const bool has_opposite_seats = seats >= 4;
  if (selfplay.opponents.empty() && selfplay.hand_share > 0 && has_opposite_seats && data.path.empty())
    return {{std::string(PoolEntry::kSelf), 1 - selfplay.hand_share}, {"hand,search=greedy", selfplay.hand_share}};
  std::vector<PoolEntry> entries;
  for (const std::string& text : selfplay.opponents) entries.push_back(PoolEntry::parse(text));
  return entries;
}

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
  options.add("best_response", best_response);
  options.add("device", learner.device, kDeviceNames).may_change = true;
  options.add("checkpoint_seconds", checkpoint_seconds, 0.01, 86'400).may_change = true;

  options.add("network.kind", network.kind, kNetworkKindNames);
  options.add("network.features", network.features);
  options.add("network.layers", network.layers, 1, NetworkShape::kWidest, [](const std::vector<int>& /*layers*/) {});

  options.add("selfplay.search", selfplay.search, check_search);
  options.add("selfplay.opponents", selfplay.opponents, PoolEntry::parse);
  options.add("selfplay.prioritise", selfplay.prioritise, 0, 10);
  options.add("selfplay.hand_share", selfplay.hand_share, 0, 0.9);
  selfplay.exploration.declare(options, "selfplay.");
  selfplay.starts.declare(options, "selfplay.");
  options.add("selfplay.round_limit", selfplay.round_limit, 25, 150);
  options.add("selfplay.warmup", selfplay.warmup, 0, 1'000'000'000'000);
  options.add("selfplay.chunk", selfplay.chunk, 256, 262'144);
  options.add("selfplay.games_at_once", selfplay.games_at_once, 1, 4096);

  options.add("data.path", data.path, tidy_path);
  options.add("data.validation", data.validation, 0, 0.5);

  options.add("learner.batch", learner.batch, 16, 32'768);
  options.add("learner.rate", learner.rate, 0, 1e30);
  options.add("learner.final_rate", learner.final_rate, 0, 1e30);
  options.add("learner.weight_decay", learner.weight_decay, 0, 10);
  options.add("learner.lambda", learner.lambda, 0, 1);
  options.add("learner.others", learner.others, 0, 10);
  options.add("learner.learn_from", learner.learn_from, [](const std::string& /*text*/) {});
  options.add("learner.reuse", learner.reuse, 0.01, 100);
  options.add("learner.replay", learner.replay, 1024, 4'194'304);

  options.add("evaluation.games", evaluation.games, 1, 1'000'000);
  options.add("evaluation.search", evaluation.search, check_search);
  options.add("evaluation.rating_nodes", evaluation.rating_nodes, 1, 100'000'000);
  options.add("evaluation.progress_games", evaluation.progress_games, 1, 1'000'000);
  options.add("evaluation.progress_search", evaluation.progress_search, check_search);
  options.add("evaluation.solution", evaluation.solution);
  return options;
}

PlayerSpec TrainConfig::search_of(std::string_view options) const {
  return PlayerSpec::parse_search(options, has_policy());
}

void TrainConfig::fit_to_game(const Options& given) {
  TrainConfig usual;
  Options defaults = usual.options();
  Games::with(job.game, [&]<Game G>() {
    if (const std::string_view name = GameTraits<G>::defaults_name(parse_rules<G>(job.rules)); !name.empty())
      defaults.read_text(std::string(kGameDefaults.at(name)), "the game's defaults");
  });
  if (has_policy()) defaults.read_text(std::string(kPolicyDefaults.begin()->second), "the defaults for a policy");

  Options own = options();
  for (const std::string& key : defaults.given_keys())
    if (!given.given(key) && key != "network.kind" && key != "seats") own.set(key, {defaults.text_of(key)});
}

PlayerSpec TrainConfig::rating_search() const {
  PlayerSpec spec = search_of(evaluation.search);
  const int64_t own_nodes = spec.limits.nodes > 0 ? spec.limits.nodes : kMostNodes;
  spec.limits = {.depth = spec.limits.depth,
                 .nodes = std::min<int64_t>(own_nodes, evaluation.rating_nodes),
                 .simulations = spec.limits.simulations};
  spec.search.threads = 1;
  return spec;
}

void TrainConfig::choose_budget(bool has_minutes, bool has_positions) {
  if (has_minutes && has_positions && positions > 0) throw InputError("give minutes or positions, not both");
  if (has_minutes) positions = 0;
}

void TrainConfig::refuse_idle_settings() const {
  TrainConfig own = *this;
  TrainConfig usual{.job = job, .network = {network.kind}};
  usual.fit_to_game(TrainConfig().options());
  const Options own_options = own.options();
  const Options usual_options = usual.options();
  const auto refuse = [&](std::string_view key, std::string_view reason) {
    if (own_options.text_of(key) != usual_options.text_of(key))
      throw InputError("{}: it has no effect {}", key, reason);
  };
  if (data.path.empty()) refuse("data.validation", "without --data");
  if (selfplay.opponents.empty()) refuse("selfplay.prioritise", "without selfplay.opponents");
  if (!selfplay.opponents.empty() || !best_response.empty()) refuse("selfplay.hand_share", "with other opponents");
  if (std::ranges::max(job.seats) < 4) refuse("selfplay.hand_share", "with fewer than four seats");
  if (selfplay.starts.path.empty()) refuse("selfplay.starts_share", "without selfplay.starts");
  const std::vector<PoolEntry> entries = pool(std::ranges::min(job.seats));
  for (const std::string& word : learner.learn_from) {
    const int seat = to_number<int>(word).value_or(-1);
    const bool is_seated = word == "all" || word == PoolEntry::kSelf ||
                           (seat >= 0 && seat < std::ranges::min(job.seats)) ||
                           std::ranges::contains(entries, word, &PoolEntry::player);
    if (data.path.empty() && !is_seated)
      throw InputError("learner.learn_from: {} is not all, self, a seat's number or one of selfplay.opponents",
                       quote(word));
  }
  if (!has_policy() && job.seats == std::vector{2}) refuse("learner.others", "at two seats");
  if (!has_policy()) refuse("selfplay.games_at_once", "on a network with no policy");
  if (has_policy()) refuse("network.features", "on a network with a policy");
  if (network.kind == NetworkKind::kPython) refuse("network.layers", "on a Python model");
  for (const std::string_view key :
       {"search", "opponents", "hand_share", "starts", "opening", "epsilon", "temperature", "round_limit"})
    if (!data.path.empty()) refuse(fmt::format("selfplay.{}", key), "with --data");

  for (const char* key : {"selfplay.search", "evaluation.search", "evaluation.progress_search"}) {
    const PlayerSpec search = search_of(own_options.text_of(key));
    if (search.device != PlayerSpec().device) throw InputError("{}: the run's own `device` is used", key);
    for (const int seats : job.seats) in_context(key, [&] { search.check_search(job.layout(seats)); });
  }
}

}  // namespace starhop
