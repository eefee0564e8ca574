#include "train/config/job_config.h"

#include <set>

#include "search/games.h"

namespace starhop {

std::string JobConfig::usual_game() { return std::string(Games::kNames[0]); }

void JobConfig::declare(Options& options) {
  options.add("game", game, [](std::string& name) { name = Games::kNames[parse_choice(name, Games::kNames)]; });
  options.add("rules", rules, [this](std::string& name) {
    Games::with(game, [&]<Game G>() { name = G::kRuleNames[static_cast<int>(parse_rules<G>(name))]; });
  });
  options.add("seats", seats, 2, kMaxSeats, [this](const std::vector<int>& counts) {
    if (std::set(counts.begin(), counts.end()).size() < counts.size()) throw InputError("a number is given twice");
    for (const int count : counts) Games::with(game, [&]<Game G>() { check_seats<G>(count, typename G::Rules{}); });
  });
  options.add("seed", seed, 0, INT64_MAX);
  options.add("threads", threads, 0, 1024).may_change = true;
}

void JobConfig::settle(const Options& options) {
  Games::with(game, [&]<Game G>() {
    const auto chosen = parse_rules<G>(rules);
    if (!options.given("seats"))
      std::erase_if(seats, [&](int count) { return !std::ranges::contains(G::seat_counts(chosen), count); });
    if (seats.empty()) seats = {G::seat_counts(chosen)[0]};
    for (const int count : seats) in_context("seats", [&] { check_seats<G>(count, chosen); });
  });
}

int JobConfig::only_seats() const {
  if (seats.size() > 1) throw InputError("seats: this command takes one number, not {}", fmt::join(seats, ","));
  return seats[0];
}

const BoardLayout& JobConfig::layout(int seat_count) const { return layout_of(game, rules, seat_count); }

void JobConfig::drop_unplayable(const PlayerSpec& player) {
  const auto cannot_play = [&](int count) { return !player.plays(layout(count)); };
  if (!std::ranges::all_of(seats, cannot_play)) std::erase_if(seats, cannot_play);
}

void Exploration::declare(Options& options, const std::string& prefix) {
  options.add(prefix + "opening", opening, 0, 20);
  options.add(prefix + "epsilon", epsilon, 0, 1);
  options.add(prefix + "temperature", temperature, 0, 100);
}

void StartSettings::declare(Options& options, const std::string& prefix) {
  options.add(prefix + "starts", path);
  options.add(prefix + "starts_share", share, 0, 1);
}

Settings job_settings(std::string command, const Options& options, const JobConfig& job,
                      std::span<const PlayerSpec> players) {
  Settings settings = options.fixed_settings();
  settings["command"] = std::move(command);
  settings.erase("players");
  std::vector<const BoardLayout*> layouts;
  for (const int seats : job.seats) layouts.push_back(&job.layout(seats));
  for (size_t i = 0; i < players.size(); ++i) {
    const std::string key = fmt::format("player {}", i + 1);
    settings[key] = players[i].identity(layouts);
    if (players[i].is_network()) settings[key + " weights and biases"] = players[i].networks_checksum(layouts);
  }
  return settings;
}

void check_player(const std::string& text) { PlayerSpec::parse(text); }

}  // namespace starhop
