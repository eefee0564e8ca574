#include "train/config/arena_config.h"

namespace starhop {

Options ArenaConfig::options() {
  const auto parse_bounds = [this](const std::string& text) {
    const auto bounds = split(text, ", ");
    if (bounds.size() != 2) throw InputError("write ELO0,ELO1, such as 0,20");
    sprt.elo0 = parse_number(bounds[0], -400.0, 400.0);
    sprt.elo1 = parse_number(bounds[1], -400.0, 400.0);
    if (sprt.elo0 >= sprt.elo1) throw InputError("ELO0 must be less than ELO1");
  };
  Options options;
  job.declare(options);
  options.add("players", players, check_player);
  options.add("format", format, kFormatNames);
  options.add("games", games, 1, 100'000'000).may_change = true;
  options.add("movetime", movetime, 0, kLongestMovetime);
  options.add("tc", tc, check_time_control);
  options.add("opening", opening, 0, 20);
  options.add("openings", openings);
  adjudication.declare(options);
  options.add("anchor", anchor).may_change = true;
  options.add("sprt.elo", sprt_elo, parse_bounds);
  options.add("sprt.alpha", sprt.alpha, 0.0001, 0.4);
  options.add("sprt.beta", sprt.beta, 0.0001, 0.4);
  options.add("sprt.model", sprt.model, kEloModelNames);
  options.add("engine_log", engine_log).may_change = true;
  options.add("save_seconds", save_seconds, 0.01, 86'400).may_change = true;
  return options;
}

void ArenaConfig::settle(const Options& options, std::span<PlayerSpec> specs) {
  constexpr size_t kMostPlayers = 64;
  constexpr int64_t kGamesOfUndecidedTest = 100'000;
  job.settle(options);
  if (specs.size() < 2 || specs.size() > kMostPlayers)
    throw InputError("a tournament needs 2 to {} players, not {}", kMostPlayers, specs.size());
  if (sprt.wanted() && specs.size() != 2) throw InputError("an SPRT compares two players, not {}", specs.size());
  if (sprt.model == EloModel::kNormalised && job.seats != std::vector{2})
    throw InputError("sprt.model: normalised is for two seats; use logistic");
  if (movetime > 0 && !tc.empty()) throw InputError("give movetime or tc, not both");
  if (!engine_log.empty() && std::ranges::none_of(specs, &PlayerSpec::is_engine))
    throw InputError("engine_log: none of the players is an outside engine");
  if (sprt.wanted() && !options.given("games")) games = kGamesOfUndecidedTest;
  if (!openings.empty() && !options.given("opening")) opening = 0;

  std::vector<std::string> names;
  for (PlayerSpec& spec : specs) {
    if (spec.tc.empty() && spec.limits.movetime == 0) spec.tc = tc;
    if (!spec.limits.any() && spec.tc.empty()) spec.limits.movetime = movetime;
    if (spec.is_engine() && spec.log.empty()) spec.log = engine_log;
    const std::string name = spec.name;
    for (int copy = 2; std::ranges::contains(names, spec.name); ++copy) spec.name = fmt::format("{} #{}", name, copy);
    names.push_back(spec.name);
  }
  if (anchor.empty()) anchor = names.back();
  if (!std::ranges::contains(names, anchor))
    throw InputError("anchor: {} is not one of the players, {}", quote(anchor), names);
}

}  // namespace starhop
