#include "train/arena/standings.h"

namespace starhop {

Scorekeeper::Scorekeeper(const Schedule& schedule, std::span<const PlayerSpec> players, const SprtSettings& sprt,
                         int64_t openings)
    : schedule_(schedule),
      openings_(openings),
      standings_{.seats = schedule.seats(), .wins_by_seat = std::vector<int64_t>(schedule.seats())} {
  for (const PlayerSpec& player : players)
    standings_.rows.push_back({.name = player.name, .wins_beside = std::vector<double>(players.size())});
  if (sprt.wanted()) sprt_.emplace(sprt, schedule);
}

void Scorekeeper::add(const GameRecord& game, SeatSet scoring) {
  const auto set = static_cast<int32_t>(schedule_.set_of(game.index));
  Encounter encounter{
      .sharing = scoring, .set = set, .opening = openings_ > 0 ? static_cast<int32_t>(set % openings_) : set};
  std::ranges::copy(schedule_.seating(game.index), encounter.players.begin());
  encounters_.push_back(encounter);
  distinct_.add(game.fingerprint());

  ++standings_.games;
  standings_.adjudicated += is_adjudicated(game, scoring);
  standings_.adjudicated_by_score += game.ending == Ending::kAdjudicated;
  if (game.ending == Ending::kForfeit) {
    ++standings_.forfeits;
  } else if (game.ending == Ending::kOutOfTime) {
    ++standings_.time_losses;
  } else if (game.winner() != kNoSeat) {
    ++standings_.wins_by_seat[game.winner()];
  } else {
    ++(game.is_drawn() ? standings_.draws : standings_.unfinished);
  }
  count_players(encounter, game);
  if (sprt_) add_to_test(encounter);
}

void Scorekeeper::count_players(const Encounter& encounter, const GameRecord& game) {
  const std::span table(encounter.players.data(), game.seats());
  uint64_t present = 0;
  for (const int player : table) present |= uint64_t{1} << player;
  const auto for_each_present = [&](auto visit) {
    for (uint64_t left = present; left != 0; left &= left - 1) visit(std::countr_zero(left));
  };
  for_each_present([&](int player) { ++standings_.rows[player].games; });
  for (int seat = 0; seat < game.seats(); ++seat) {
    Standings::Row& row = standings_.rows[table[seat]];
    ++row.seats_taken;
    if (encounter.share_of(seat) == 0) {
      row.forfeits += game.ending == Ending::kForfeit;
      row.time_losses += game.ending == Ending::kOutOfTime;
      continue;
    }
    row.wins += game.winner_by_play() == seat;
    row.adjudicated += is_adjudicated(game, encounter.sharing);
    const double share = encounter.share_of(seat) / static_cast<double>(std::ranges::count(table, table[seat]));
    for_each_present([&](int other) { row.wins_beside[other] += share; });
  }
}

void Scorekeeper::add_to_test(const Encounter& encounter) {
  for (int seat = 0; seat < schedule_.seats(); ++seat)
    if (encounter.players[seat] == 0) wins_this_cycle_ += encounter.share_of(seat);
  if (games() % schedule_.games_in_cycle() != 0) return;
  sprt_->add(std::exchange(wins_this_cycle_, 0) / static_cast<double>(schedule_.games_in_cycle()));
  decision_ = sprt_->decision();
}

Standings Scorekeeper::standings(std::string_view anchor) {
  Standings standings = standings_;
  standings.distinct = distinct_.count();
  const auto anchor_row = std::ranges::find(standings.rows, anchor, &Standings::Row::name) - standings.rows.begin();
  const std::vector<Rating> ratings = fit_ratings(encounters_, schedule_, static_cast<int>(anchor_row));
  for (size_t i = 0; i < ratings.size(); ++i) standings.rows[i].rating = ratings[i];
  if (sprt_) standings.test = {sprt_->log_likelihood_ratio(), sprt_->lower_bound(), sprt_->upper_bound(), decision_};
  return standings;
}

}  // namespace starhop
