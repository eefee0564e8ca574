#include "train/arena/schedule.h"

#include <cmath>

#include "core/support/random.h"

namespace starhop {

Schedule::Schedule(Format format, int players, int seats, uint64_t seed)
    : players_(players), seats_(seats), seed_(seed) {
  constexpr size_t kMostLineups = 10'000;
  const int fixed = format == Format::kGauntlet ? 1 : 0;
  const int field = players - fixed;
  const int open_seats = seats - fixed;
  std::vector<int> has_extra_seat(field);
  std::fill_n(has_extra_seat.begin(), open_seats % field, 1);
  do {
    if (lineups_.size() == kMostLineups)
      throw InputError("{} players make over {} different tables of {}; use fewer players", players, kMostLineups,
                       seats);
    std::vector<int>& lineup = lineups_.emplace_back(fixed, 0);
    for (int i = 0; i < field; ++i) lineup.insert(lineup.end(), open_seats / field + has_extra_seat[i], fixed + i);
  } while (std::ranges::prev_permutation(has_extra_seat).found);
}

// Who follows whom matters too, so each set draws its own order round the table.
Seating Schedule::seating(int64_t game) const {
  const int64_t set = set_of(game);
  Seating seating{};
  std::ranges::copy(lineups_[set % std::ssize(lineups_)], seating.begin());
  const std::span table(seating.data(), seats_);
  Rng(~seed_, set).shuffle(table);
  std::ranges::rotate(table, table.begin() + game % seats_);
  return seating;
}

double Schedule::expected_share(double elo) const {
  double total = 0;
  for (const auto& lineup : lineups_) {
    const auto own_seats = static_cast<double>(std::ranges::count(lineup, 0));
    const double own = own_seats * std::pow(10, elo / 400);
    total += own / (own + seats_ - own_seats);
  }
  return total / static_cast<double>(lineups_.size());
}

}  // namespace starhop
