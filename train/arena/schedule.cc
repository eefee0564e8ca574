#include "train/arena/schedule.h"

#include <cmath>
#include <numeric>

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

// Greedy: the next lineup is the one whose players have sat least. The shuffle breaks ties, which mixes the field.
void Schedule::balance() {
  constexpr ptrdiff_t kLookahead = 2048;
  Rng(seed_, ~uint64_t{0}).shuffle(lineups_);
  std::vector<int64_t> seats_taken(players_);
  const auto load = [&](const std::vector<int>& lineup) {
    int64_t sum = 0;
    for (const int player : lineup) sum += seats_taken[player];
    return sum;
  };
  for (auto next = lineups_.begin(); next != lineups_.end(); ++next) {
    std::iter_swap(next, std::ranges::min_element(next, next + std::min(kLookahead, lineups_.end() - next), {}, load));
    for (const int player : *next) ++seats_taken[player];
  }
}

int64_t Schedule::games_to_connect() const {
  std::vector<int> component(players_);
  std::iota(component.begin(), component.end(), 0);
  int64_t sets = 0;
  for (; std::ranges::count(component, component[0]) < players_; ++sets) {
    for (const int player : lineups_[sets]) {
      const int from = component[player];
      const int to = component[lineups_[sets][0]];
      std::ranges::replace(component, from, to);
    }
  }
  return sets * seats_;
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
