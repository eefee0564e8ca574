#include "train/learner/league.h"

#include <gtest/gtest.h>

#include "core/support/random.h"

namespace starhop {
namespace {

// A run whose snapshots have these true ratings over Hard, the first being its start.
Selection simulate(const std::vector<double>& elos, int seats, bool is_start_trained, uint64_t seed) {
  League league(seats, seed, "0", is_start_trained);
  Rng rng(seed);
  const auto strength = [&](const std::string& name) {
    return std::pow(10, (name == "hard" ? 0 : elos[std::stoi(name)]) / 400);
  };
  const auto play = [&](int64_t games, bool is_final) {
    std::vector<League::Match> matches = league.plan(games, is_final);
    for (League::Match& match : matches) {
      for (int64_t game = match.first_game; uint8_t& winners : match.winners) {
        // Exponential clocks: a seat is first with a chance proportional to its strength.
        const Seating seating = league.schedule().seating(game++);
        std::vector<double> times(seats);
        for (int seat = 0; seat < seats; ++seat)
          times[seat] = -std::log(rng.unit()) / strength(match.players[seating[seat]]);
        winners = 1 << (std::ranges::min_element(times) - times.begin());
      }
    }
    league.add(std::move(matches), is_final);
  };
  for (size_t number = 1; number < elos.size(); ++number) {
    const bool is_final = number + 1 == elos.size();
    league.add_snapshot(std::to_string(number));
    for (int stage = 0; stage < (is_final ? 3 : 1); ++stage) play(is_final ? 150 : 50, is_final);
  }
  return league.selection();
}

// Of 40 simulated runs, over every number of seats.
template <class Test>
int count_runs(const std::vector<double>& elos, bool is_start_trained, Test test) {
  int count = 0;
  for (const int seats : {2, 3, 4, 6})
    for (int seed = 0; seed < 10; ++seed) count += test(simulate(elos, seats, is_start_trained, 10 * seats + seed));
  return count;
}

TEST(League, KeepsTheLastSnapshotOfARunThatImproves) {
  const auto keeps_last = [](const Selection& run) {
    return run.kept == "5" && run.has_improved && !run.has_collapsed;
  };
  EXPECT_GE(count_runs({-1500, 0, 200, 300, 360, 400}, false, keeps_last), 37);
  EXPECT_GE(count_runs({300, 300, 320, 330, 350, 380}, true, keeps_last), 37);
}

TEST(League, KeepsATrainedStartThatNothingBeats) {
  const auto keeps_start = [](const Selection& run) {
    return run.keeps_start && !run.has_improved && !run.has_collapsed;
  };
  EXPECT_GE(count_runs({300, 250, 240, 250, 260, 270}, true, keeps_start), 39);
}

TEST(League, GoesBackToThePeakAfterACollapse) {
  const auto keeps_peak = [](const Selection& run) { return run.kept == "3" && run.has_collapsed; };
  EXPECT_GE(count_runs({-1500, -100, 100, 400, 0, -300}, false, keeps_peak), 38);
}

TEST(League, DoesNotCallItACollapseWhenNoSnapshotCouldPlay) {
  EXPECT_LE(count_runs({-900, -800, -1200}, false, [](const Selection& run) { return run.has_collapsed; }), 1);
}

TEST(League, GivesIntervalsThatHoldTheTrueGain) {
  const auto holds_gain = [](const Selection& run) {
    return std::abs(run.kept_over_start.elo - 150) < run.kept_over_start.margin && run.kept_over_start.margin < 60;
  };
  EXPECT_GE(count_runs({300, 330, 450}, true, holds_gain), 35);
}

}  // namespace
}  // namespace starhop
