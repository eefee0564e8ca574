#pragma once

#include <map>

#include "train/dataset/dataset.h"
#include "train/selfplay/adjudication.h"
#include "train/selfplay/distinct_games.h"
#include "train/selfplay/replay_game.h"

namespace starhop {

// What a dataset holds.
struct DatasetStatistics {
  struct OfSeats {
    int64_t games = 0;
    int64_t positions = 0;
    int64_t shortest = INT64_MAX;
    int64_t longest = 0;
    std::array<int64_t, kMaxSeats> wins{};
    int64_t adjudicated = 0;
    std::array<int64_t, kMaxSeats> adjudicated_to{};
    std::map<std::string_view, int64_t> endings;
  };

  int64_t games = 0;
  int64_t positions = 0;
  DistinctGames distinct;
  std::map<int, OfSeats> by_seats;

  void add(const GameRecord& game, SeatSet scoring) {
    const int64_t length = std::ssize(game.moves);
    ++games;
    positions += length;
    distinct.add(game.fingerprint());
    OfSeats& these = by_seats[game.seats()];
    ++these.games;
    these.positions += length;
    these.shortest = std::min(these.shortest, length);
    these.longest = std::max(these.longest, length);
    if (game.winner_by_play() != kNoSeat) ++these.wins[game.winner_by_play()];
    ++these.endings[name_of(game.ending)];
    if (!is_adjudicated(game, scoring)) return;
    ++these.adjudicated;
    for (int seat = 0; seat < game.seats(); ++seat) these.adjudicated_to[seat] += (scoring >> seat) & 1;
  }
};

// Replays every game, and throws InputError at one that is wrong.
template <Game G>
DatasetStatistics gather_statistics(const Dataset& dataset) {
  DatasetStatistics statistics;
  dataset.scan(
      [](Dataset::Group group) {
        group.for_each([](const GameRecord& game, int64_t /*number*/) { replay_game<G>(game, [](auto&&...) {}); });
        return std::move(group.games);
      },
      [&](const std::vector<GameRecord>& games) {
        for (const GameRecord& game : games) statistics.add(game, scoring_seats<G>(game));
      });
  return statistics;
}

}  // namespace starhop
