#pragma once

#include "core/position_history.h"
#include "core/support/random.h"
#include "search/game_traits.h"

namespace starhop {

// Takes one game through its random opening and its turns, to its result or the round limit. It can stop at any turn
// and go on later.
template <Game G>
class GameLoop {
 public:
  struct Settings {
    int opening = 0;            // rounds of random moves
    int round_limit = 0;        // 0 is the game's own
    bool play_on = false;       // in a race, until every seat has finished
    bool keeps_history = true;  // if not, only what the rules need
  };

  GameLoop(const G& start, const Settings& settings) : settings_(settings), history_(start) {
    if (settings_.round_limit == 0) settings_.round_limit = G::kRoundLimit;
    restart(start);
  }

  void restart(const G& start) {
    history_.restart(start);
    rounds_.fill(start.ply() / start.seats());
    opening_plies_left_ = settings_.opening * start.seats();
    seats_finished_ = 0;
    result_ = {};
    is_over_ = false;
    check_round_limit();
  }

  PositionHistory<G>& history() { return history_; }
  const G& position() const { return history_.position(); }
  // What the last move brought about.
  Result result() const { return result_; }
  bool is_over() const { return is_over_; }

  void play(G::Move move) {
    ++rounds_[position().to_move()];
    --opening_plies_left_;
    history_.play(move);
    if (!settings_.keeps_history) history_.forget_needless_history();
    result_ = history_.result();
    const bool has_another_finished = Race<G> && settings_.play_on && result_.winner != kNoSeat;
    is_over_ = has_another_finished ? ++seats_finished_ == position().seats() : result_.over();
    check_round_limit();
  }

  // Plays until the game is over, or until choose(seat) gives no move. It calls on_move(move) after each one.
  template <class Choose, class OnMove>
  void run(Rng& opening_rng, Choose choose, OnMove on_move) {
    while (!is_over_) {
      const std::optional<typename G::Move> move =
          opening_plies_left_ > 0 ? GameTraits<G>::opening_move(position(), opening_rng) : choose(position().to_move());
      if (!move) return;
      play(*move);
      on_move(*move);
    }
  }

 private:
  void check_round_limit() {
    if (rounds_[position().to_move()] < settings_.round_limit) return;
    is_over_ = true;
    if (!result_.over()) result_ = {Ending::kUnfinished};
  }

  Settings settings_;
  PositionHistory<G> history_;
  std::array<int, kMaxSeats> rounds_;  // by seat, since one that has finished is skipped
  int opening_plies_left_;
  int seats_finished_;
  Result result_;
  bool is_over_;
};

}  // namespace starhop
