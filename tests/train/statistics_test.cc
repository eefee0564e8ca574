#include <gtest/gtest.h>

#include "core/support/random.h"
#include "train/arena/ratings.h"
#include "train/arena/sprt.h"
#include "train/selfplay/tally.h"

namespace starhop {
namespace {

const Schedule kDuel(Format::kRoundRobin, 2, 2, 1);

TEST(Wilson, MatchesKnownIntervals) {
  EXPECT_NEAR(wilson_interval(81, 263).low, 0.2553, 1e-4);
  EXPECT_NEAR(wilson_interval(81, 263).high, 0.3662, 1e-4);
  EXPECT_NEAR(wilson_interval(0, 20).high, 0.1611, 1e-4);
}

// The check values here and below are from the tests of fastchess, and are good to 1%.
TEST(Sprt, MatchesCheckValues) {
  const auto ratio = [](const SprtSettings& settings, std::array<double, 5> pairs) {
    Sprt sprt(settings, kDuel);
    for (int i = 0; i < 5; ++i) sprt.add(i / 4.0, pairs[i]);
    return sprt.log_likelihood_ratio();
  };
  EXPECT_NEAR(ratio({.elo1 = 2, .model = EloModel::kNormalised}, {365, 16618, 36229, 16974, 390}), 2.25, 0.0225);
  EXPECT_NEAR(ratio({.elo0 = 0.5, .elo1 = 2.5}, {223, 9863, 21279, 10037, 246}), -3.07, 0.0307);
  EXPECT_NEAR(ratio({.elo1 = 5, .model = EloModel::kNormalised}, {0, 0, 0, 0, 5550}), 111.8, 1.118);
  EXPECT_NEAR(Sprt({.elo1 = 5}, kDuel).upper_bound(), 2.944, 0.001);
  EXPECT_NEAR(Sprt({.elo1 = 5}, kDuel).lower_bound(), -2.944, 0.001);
}

// Each entry is how many sets went a certain way: player 0's half points in each of the set's games.
Rating duel_rating(const std::vector<std::pair<int, std::vector<int>>>& sets) {
  constexpr std::array<uint8_t, 3> kSharing = {0b10, 0b11, 0b01};
  std::vector<Encounter> games;
  for (int32_t set = 0; const auto& [count, results] : sets)
    for (int i = 0; i < count; ++i, ++set)
      for (const int half_points : results) games.push_back({{0, 1}, kSharing[half_points], set, set});
  return fit_ratings(games, kDuel, 1)[0];
}

TEST(Ratings, MatchCheckValues) {
  const Rating paired = duel_rating({{34, {0, 0}}, {54, {0, 1}}, {63, {1, 1}}, {64, {1, 2}}, {75, {2, 2}}});
  EXPECT_NEAR(paired.elo, 55.58, 0.5558);
  EXPECT_NEAR(paired.margin, 27.65, 0.2765);
  const Rating single = duel_rating({{136, {2}}, {111, {1}}, {96, {0}}});
  EXPECT_NEAR(single.elo, 40.70, 0.4070);
  EXPECT_NEAR(single.margin, 30.43, 0.3043);
}

TEST(Ratings, AreFiniteWhenOnePlayerWinsEverything) {
  const Rating rating = duel_rating({{500, {2, 2}}});
  EXPECT_GT(rating.elo - rating.margin, 600);
  EXPECT_LT(rating.elo + rating.margin, 2500);
  EXPECT_GT(rating.margin, 200);
}

// Games under the rating model. With `tied` chance a set's games all follow one random number, as they might if the
// opening suited one player. That leaves each game's odds as they are and makes the games of a set agree.
class Simulator {
 public:
  Simulator(const Schedule& schedule, std::vector<double> elo, double tied, uint64_t seed)
      : schedule_(schedule), elo_(std::move(elo)), tied_(tied), rng_(seed) {}

  Encounter play(int64_t index, int64_t openings = INT32_MAX) {
    const auto set = static_cast<int32_t>(schedule_.set_of(index));
    Encounter game{.set = set, .opening = static_cast<int32_t>(set % openings)};
    std::ranges::copy(schedule_.seating(index), game.players.begin());
    Rng opening(salt_, game.opening);
    const double luck = opening.unit() < tied_ ? opening.unit() : rng_.unit();
    std::vector<std::pair<int, int>> seats;  // by player, so that the same luck picks the same one
    double total = 0;
    for (int seat = 0; seat < schedule_.seats(); ++seat) {
      seats.emplace_back(game.players[seat], seat);
      total += strength(game.players[seat]);
    }
    std::ranges::sort(seats);
    double left = luck * total;
    for (const auto& [player, seat] : seats) {
      game.sharing = 1 << seat;
      left -= strength(player);
      if (left < 0) break;
    }
    return game;
  }

 private:
  double strength(int player) const { return std::pow(10, elo_[player] / 400); }

  const Schedule& schedule_;
  std::vector<double> elo_;
  double tied_;
  Rng rng_;
  uint64_t salt_ = rng_.next();
};

TEST(Ratings, IntervalsCoverTheTruth95TimesIn100) {
  constexpr int kTrials = 1000;
  const std::vector<double> elo = {120, -60, 0};
  for (const int seats : {2, 3, 4, 6}) {
    for (const int64_t openings : {INT32_MAX, 40}) {
      const Schedule schedule(Format::kRoundRobin, 3, seats, 1);
      int covered = 0;
      for (int trial = 0; trial < kTrials; ++trial) {
        Simulator simulator(schedule, elo, 0.5, trial);
        std::vector<Encounter> games(size_t{120} * seats);
        for (int64_t index = 0; Encounter& game : games) game = simulator.play(index++, openings);
        const auto ratings = fit_ratings(games, schedule, 2);
        for (const int player : {0, 1})
          covered += std::abs(ratings[player].elo - elo[player]) <= ratings[player].margin;
      }
      const double coverage = covered / (2.0 * kTrials);
      fmt::print("{} seats, {} openings: covered {:.1f}%\n", seats, openings == 40 ? "reused" : "fresh",
                 100 * coverage);
      EXPECT_NEAR(coverage, 0.955, 0.02);
    }
  }
}

TEST(Sprt, ErrsAtMostFiveTimesIn100) {
  constexpr int kTrials = 1000;
  const SprtSettings settings{.elo0 = 0, .elo1 = 50};
  for (const int seats : {2, 3, 4, 6}) {
    const Schedule schedule(Format::kRoundRobin, 2, seats, 1);
    for (const double truth : {settings.elo0, settings.elo1}) {
      int errors = 0;
      for (int trial = 0; trial < kTrials; ++trial) {
        Simulator simulator(schedule, {truth, 0}, 0.3, trial);
        Sprt sprt(settings, schedule);
        for (int64_t index = 0; sprt.decision() == Sprt::Decision::kUndecided;) {
          double wins = 0;
          for (int i = 0; i < schedule.games_in_cycle(); ++i) {
            const Encounter game = simulator.play(index++);
            wins += game.players[std::countr_zero(game.sharing)] == 0;
          }
          sprt.add(wins / static_cast<double>(schedule.games_in_cycle()));
        }
        errors += (sprt.decision() == Sprt::Decision::kH1) != (truth == settings.elo1);
      }
      fmt::print("{} seats, true Elo {}: wrong {:.1f}%\n", seats, truth, 100.0 * errors / kTrials);
      EXPECT_LE(wilson_interval(errors, kTrials, 2.5).low, 0.05);
      EXPECT_GE(errors, kTrials / 50);
    }
  }
}

TEST(Schedule, GivesEveryPlayerEverySeatEqually) {
  for (const int seats : {2, 3, 4, 6}) {
    for (int players = 2; players <= 8; ++players) {
      const Schedule schedule(Format::kRoundRobin, players, seats, 1);
      std::map<std::pair<int, int>, int64_t> games_in_seat;
      for (int64_t game = 0; game < schedule.games_in_cycle(); ++game)
        for (int seat = 0; seat < seats; ++seat) ++games_in_seat[{schedule.seating(game)[seat], seat}];
      EXPECT_EQ(games_in_seat.size(), players * seats);
      for (const auto& [who, count] : games_in_seat) EXPECT_EQ(count * players, schedule.games_in_cycle());
    }
  }
}

TEST(Schedule, SeatsAGauntletsChallengerOnceAtEveryTable) {
  const std::vector<std::vector<int>> lineups = {{0, 1, 1, 2}, {0, 1, 2, 2}};
  EXPECT_EQ(Schedule(Format::kGauntlet, 3, 4, 1).lineups(), lineups);
}

}  // namespace
}  // namespace starhop
