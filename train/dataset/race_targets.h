#pragma once

#include <optional>

#include "search/score.h"
#include "train/selfplay/replay_game.h"

namespace starhop {

// What a network learns in a race: by how many moves each seat will finish before the mean of the others.
//
// Times are in rounds, and a seat that moves later in a round finishes that much later. A position does not show how
// long ago a seat finished, so a lead is always counted as if that were just now. Leads are blended by TD(lambda) on
// one fixed clock, and converted on the way in and out.
class RaceTargets {
 public:
  // Replays the game, and calls visit(number, position before, move, position after) for the moves that get targets.
  // The record must outlive the targets.
  template <Race G, class Visit>
  static RaceTargets of(const GameRecord& game, Visit visit) {
    const int seats = game.seats();
    std::vector<Turn> turns;
    turns.reserve(game.moves.size());
    std::optional<Leads> finish;
    int steps = 0;  // round the table, counting the seats that are skipped
    replay_game<G>(game, [&](size_t number, const G& before, G::Move move, const G& after) {
      if (finish) return;
      const int mover = before.to_move();
      steps += mover - before.last_mover() + (mover > before.last_mover() ? 0 : seats);
      turns.push_back({mover, static_cast<float>(steps) / static_cast<float>(seats)});
      visit(number, before, move, after);
      if (is_shortcut(after)) {
        finish = finish_times(game, turns, after, kLongestWaitAfterShortcut);
      } else if (number + 1 == game.moves.size()) {
        finish = finish_times(game, turns, after, game.is_drawn() ? 0 : HUGE_VALF);
      }
    });
    return {game, std::move(turns), finish.value_or(Leads())};
  }

  // Calls take(number of the move, its mover, each seat's target for the position after it), from the last move to the
  // first.
  template <class Take>
  void for_each(float lambda, Take take) const {
    if (seats_ == 2) lambda = std::sqrt(lambda);  // it is applied twice a round
    // For each seat, what it comes to from its next move on.
    Leads ahead = leads_from(finish_);
    auto exploratory = std::reverse_iterator(std::ranges::lower_bound(game_.exploratory, std::ssize(turns_)));
    for (size_t number = turns_.size(); number-- > 0;) {
      const auto [mover, now] = turns_[number];
      const Leads unseen = unseen_leads(now);
      SeatScores targets;
      for (int seat = 0; seat < kMaxSeats; ++seat) targets[seat] = to_estimate(ahead[seat] + unseen[seat]);
      take(number, mover, targets);

      // What follows a move that strayed says nothing of the best move, so there the estimate alone is passed back.
      const bool strayed = exploratory != game_.exploratory.rend() && std::cmp_equal(*exploratory, number);
      exploratory += strayed;
      if (!is_estimate(game_.values[number])) continue;
      const float estimate = static_cast<float>(game_.values[number]) / kScoreUnit - unseen[mover];
      ahead[mover] = estimate + (strayed ? 0 : lambda) * (ahead[mover] - estimate);
      // If each seat learnt from its own estimates alone, both could think well of a stand-off, and stay in it.
      if (seats_ == 2) ahead[1 - mover] = -ahead[mover];
    }
  }

 private:
  using Leads = std::array<float, kMaxSeats>;

  struct Turn {
    int mover;
    float time;
  };

  // About what a winner leads by.
  static constexpr float kLongestWaitAfterShortcut = 5;

  // Whether a seat has just finished by the marbles that the opposite seat left at home, and is leaving it some in
  // turn. Both would lead the rest by far, so self-play would learn to count on that favour, although only one can win.
  // The race is therefore taken to end there.
  template <Race G>
  static bool is_shortcut(const G& position) {
    const int finisher = position.seats() > 2 ? G::judge({&position, 1}).winner : kNoSeat;
    return finisher != kNoSeat && position.moves_spared(finisher) > 0;
  }

  // The estimate for a seat that has not finished grows with its distance, so sealing a tip for ever does not pay.
  template <Race G>
  static Leads finish_times(const GameRecord& game, std::span<const Turn> turns, const G& last, float longest_wait) {
    Leads times{};
    for (int seat = 0; seat < game.seats(); ++seat) {
      const int32_t moves = game.finished_at[seat];
      times[seat] = moves > 0 && moves <= std::ssize(turns)
                        ? turns[moves - 1].time
                        : turns.back().time + std::min(last.moves_to_go(seat), longest_wait);
    }
    return times;
  }

  // `finish` is when each seat finished, or is expected to.
  RaceTargets(const GameRecord& game, std::vector<Turn> turns, const Leads& finish)
      : game_(game), turns_(std::move(turns)), finish_(finish), seats_(game.seats()) {}

  Leads leads_from(const Leads& times) const {
    float total = 0;
    for (int seat = 0; seat < seats_; ++seat) total += times[seat];
    Leads leads{};
    for (int seat = 0; seat < seats_; ++seat)
      leads[seat] = (total - times[seat]) / static_cast<float>(seats_ - 1) - times[seat];
    return leads;
  }

  // What it adds to each lead to count the seats that have finished as finishing now.
  Leads unseen_leads(float now) const {
    if (now <= first_finish_) return {};
    Leads waited{};
    for (int seat = 0; seat < seats_; ++seat) waited[seat] = std::max(now - finish_[seat], 0.0F);
    return leads_from(waited);
  }

  const GameRecord& game_;
  std::vector<Turn> turns_;
  Leads finish_;
  int seats_;
  float first_finish_ = *std::min_element(finish_.begin(), finish_.begin() + seats_);
};

}  // namespace starhop
