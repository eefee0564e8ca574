#include "train/learner/league.h"

#include <nlohmann/json.hpp>
#include <ranges>
#include <set>

#include "train/selfplay/tally.h"

namespace starhop {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(League::Match, players, first_game, winners)

namespace {

constexpr double kCollapseElo = 100;

double standard_error(Rating rating) { return rating.margin / kZ95; }
bool is_ahead(Rating rating, double standard_errors) { return rating.elo > standard_errors * standard_error(rating); }
Rating reversed(Rating rating) { return {-rating.elo, rating.margin}; }

// What a game says of two players who are this far apart, from 1 for equals down to 0.
double information(double elo) {
  const double expected_score = 1 / (1 + std::pow(10, -elo / 400));
  return 4 * expected_score * (1 - expected_score);
}

// A network that could not yet play has nothing to collapse from.
bool can_play(Rating player, Rating hard) {
  constexpr double kMostEloBelowHard = 200;
  return player.elo > hard.elo - kMostEloBelowHard;
}

}  // namespace

League::League(int seats, uint64_t seed, std::string start, bool is_start_trained, const std::string& target)
    : schedule_(target.empty() ? Format::kRoundRobin : Format::kGauntlet, 2, seats, seed),
      is_start_trained_(is_start_trained),
      snapshots_{start},
      kept_(std::move(start)),
      has_target_(!target.empty()),
      baseline_(has_target_ ? target : "hard") {}

void League::remove_snapshot(const std::string& name) {
  std::erase_if(matches_, [&](const Match& match) { return std::ranges::contains(match.players, name); });
  std::erase(snapshots_, name);
}

League::Ratings League::ratings_over(const std::string& anchor) const {
  std::map<std::string, int> numbers = {{anchor, 0}};
  std::set<std::vector<int>> lineups;
  std::vector<Encounter> encounters;
  for (const Match& match : matches_) {
    const auto number_of = [&](int side) {
      return numbers.try_emplace(match.players[side], numbers.size()).first->second;
    };
    const std::array players = {number_of(0), number_of(1)};
    for (std::vector<int> lineup : schedule_.lineups()) {
      for (int& side : lineup) side = players[side];
      std::ranges::sort(lineup);
      lineups.insert(lineup);
    }
    for (int64_t game = match.first_game; const uint8_t winners : match.winners) {
      const auto set = static_cast<int32_t>(schedule_.set_of(game));
      Encounter& encounter = encounters.emplace_back(Encounter{.sharing = winners, .set = set, .opening = set});
      std::ranges::transform(schedule_.seating(game++), encounter.players.begin(),
                             [&](int side) { return players[side]; });
    }
  }
  if (encounters.empty()) return {};
  const std::vector<Rating> fitted =
      fit_ratings(encounters, static_cast<int>(numbers.size()), std::vector(lineups.begin(), lineups.end()), 0);
  Ratings ratings;
  for (const auto& [name, number] : numbers) ratings[name] = fitted[number];
  return ratings;
}

const std::string& League::strongest_earlier(const Ratings& ratings, double standard_errors) const {
  return *std::ranges::max_element(snapshots_.begin(), snapshots_.end() - 1, {}, [&](const std::string& name) {
    const auto found = ratings.find(name);
    return found == ratings.end() ? -HUGE_VAL : found->second.elo - standard_errors * standard_error(found->second);
  });
}

std::vector<League::Match> League::plan(int64_t games, bool is_final) const {
  // Until it has played, a snapshot is taken to be as strong as the one before.
  const bool has_played = !matches_.empty() && std::ranges::contains(matches_.back().players, latest());
  Ratings ratings = ratings_over(has_played ? latest() : snapshots_.end()[-2]);

  // The games go where they bear on the choice, and to opponents who are near enough for a result to be news.
  std::map<std::array<std::string, 2>, double> weights;
  if (is_start_trained_ && kept_ != start() && kept_ != latest()) weights[{kept_, start()}] = 1;
  const auto add_opponent = [&](const std::string& name, double weight) {
    if (name != latest()) weights[{latest(), name}] += weight * information(ratings[name].elo);
  };
  add_opponent(strongest_earlier(ratings, 0), 2);
  add_opponent(kept_, 1);
  add_opponent(start(), is_start_trained_ ? 4 : 0.01);
  add_opponent(anchor_, 2);
  add_opponent(baseline_, 0.25);
  if (has_target_) weights = {{{latest(), baseline_}, 2}, {{kept_, baseline_}, 1}, {{start(), baseline_}, 1}};
  double total_weight = 0;
  for (const double weight : std::views::values(weights)) total_weight += weight;

  std::vector<Match> matches;
  const int64_t cycle = schedule_.games_in_cycle();
  int64_t first_game = games_;
  for (const auto& [players, weight] : weights) {
    // The result against the start is always reported, so it needs enough sets for an interval.
    const int64_t least_cycles = is_final && players[1] == start() ? 2 : 1;
    const double cycles = static_cast<double>(games) * weight / total_weight / static_cast<double>(cycle);
    matches.push_back({players, first_game, std::vector<uint8_t>(cycle * std::max(least_cycles, std::lround(cycles)))});
    first_game += std::ssize(matches.back().winners);
  }
  return matches;
}

void League::add(std::vector<Match> matches, bool is_final) {
  for (Match& match : matches) {
    games_ += std::ssize(match.winners);
    matches_.push_back(std::move(match));
  }
  kept_ = choose(is_final);
}

// Training usually helps, so the latest snapshot is kept unless an earlier one is measurably stronger.
std::string League::choose(bool is_final) const {
  const Ratings over_latest = ratings_over(latest());
  const Ratings over_start = ratings_over(start());
  const auto may_replace_start = [&](const std::string& name) {
    // Any of many snapshots may be lucky once, so all but the final one need still more evidence.
    const double standard_errors = is_final && name == latest() ? 2 : 2.5;
    return !is_start_trained_ || is_ahead(over_start.at(name), standard_errors);
  };
  const std::string& rival = strongest_earlier(over_latest, 1);
  if (!is_ahead(over_latest.at(rival), 1) && may_replace_start(latest())) return latest();
  if (may_replace_start(rival)) return rival;
  return may_replace_start(latest()) ? latest() : start();
}

bool League::is_in_doubt() const {
  const Ratings ratings = ratings_over(latest());
  if (is_start_trained_ && kept_ == start() && is_ahead(reversed(ratings.at(start())), 1)) return true;
  const Rating rival = ratings.at(strongest_earlier(ratings, 0));
  return rival.elo > kCollapseElo && can_play(rival, ratings.at(baseline_)) && !selection().has_collapsed;
}

Selection League::selection() const {
  Selection selection{.seats = schedule_.seats(), .kept = kept_, .last = latest(), .keeps_start = kept_ == start()};
  const Ratings over_kept = ratings_over(kept_);
  if (!over_kept.contains(latest()) || !over_kept.contains(anchor_)) return selection;
  for (const Match& match : matches_) selection.games += std::ssize(match.winners);
  selection.anchor = anchor_ == baseline_ ? baseline_ : "best";
  selection.kept_over_anchor = reversed(over_kept.at(anchor_));
  selection.kept_over_start = reversed(over_kept.at(start()));
  const Ratings over_anchor = ratings_over(anchor_);
  for (const std::string& name : snapshots_)
    if (over_anchor.contains(name)) selection.snapshots_over_anchor[name] = over_anchor.at(name);
  selection.last_over_anchor = over_anchor.at(latest());
  selection.last_over_kept = over_kept.at(latest());
  selection.has_improved = is_ahead(selection.kept_over_start, 1);
  // Among networks that lose every game to Hard, one can seem near it by chance.
  const bool could_play = (is_start_trained_ || selection.has_improved) && can_play({}, over_kept.at(baseline_));
  selection.has_collapsed =
      could_play && selection.last_over_kept.elo + selection.last_over_kept.margin < -kCollapseElo;
  return selection;
}

nlohmann::json League::state() const {
  return {{"is_start_trained", is_start_trained_},
          {"snapshots", snapshots_},
          {"kept", kept_},
          {"matches", matches_},
          {"games", games_}};
}

void League::restore(const nlohmann::json& state) {
  state.at("is_start_trained").get_to(is_start_trained_);
  state.at("snapshots").get_to(snapshots_);
  state.at("kept").get_to(kept_);
  state.at("matches").get_to(matches_);
  state.at("games").get_to(games_);
}

}  // namespace starhop
