// Python callables as players.
#pragma once

#include <mutex>

#include "app/python/core/any_game.h"
#include "search/searches/search_player.h"

namespace starhop {

// The callables of one command. The first exception that any of them raises stops the command as Ctrl-C would, so
// that its work is saved, and is kept to be raised again.
class Guests {
 public:
  static constexpr int kStopSignal = -1;

  // Needs the GIL, and must outlive the command.
  explicit Guests(nb::dict callables) : callables_(std::move(callables)) {}

  // Any thread may call this. `work` gets the callable, and has the GIL.
  template <class Work>
  auto call(const std::string& name, Work work) {
    const nb::gil_scoped_acquire gil;
    try {
      throw_if_interrupted();
      return work(nb::object(callables_[name.c_str()]));
    } catch (const Interrupted&) {
      throw;
    } catch (...) {
      if (!failure_) failure_ = std::current_exception();
      interrupting_signal = kStopSignal;
      throw Interrupted();
    }
  }

  void raise_failure() const {
    if (failure_) std::rethrow_exception(failure_);
  }

  template <Game G>
  Entrant<G> entrant(const std::string& name);

 private:
  nb::dict callables_;
  std::exception_ptr failure_;
};

// The callable is given a Game, and returns a move or an action.
template <Game G>
class CallablePlayer final : public Player<G> {
 public:
  CallablePlayer(Guests& guests, std::string name) : guests_(guests), name_(std::move(name)) {}

  const SearchResult<G>& choose(PositionHistory<G>& history, const Limits& /*limits*/, Rng& /*rng*/) override {
    const GameOf<G> game(history);
    result_.moves.clear();
    result_.moves.push_back(guests_.call(name_, [&](const nb::object& choose_move) {
      const nb::object answer = choose_move(game.copy());
      if (int64_t action = 0; nb::try_cast(answer, action)) return game.move_of(action);
      return game.move_of(nb::str(answer).c_str());
    }));
    return result_;
  }

 private:
  Guests& guests_;
  std::string name_;
  SearchResult<G> result_;
};

// The callable is given the positions after some moves, and returns float32 values to the mover.
template <Game G>
struct CallableEvaluator {
  Guests& guests;
  std::string name;

  void score_moves(const G& position, const G::MoveList& moves, int /*mover*/, MoveScores<G>& scores) {
    guests.call(name, [&](const nb::object& value_of) {
      const auto values =
          nb::cast<nb::ndarray<const float, nb::ndim<1>>>(value_of(GameOf<G>::afterstates_of(position, moves)));
      if (values.size() != moves.size())
        throw InputError("there are {} values for {} positions", values.size(), moves.size());
      for (size_t i = 0; i < moves.size(); ++i)
        scores[i] = static_cast<Score>(
            std::lround(std::clamp<float>(values(i) * kScoreUnit, -kLargestEstimate, kLargestEstimate)));
    });
  }

  // It values just the mover.
  static SeatScores values(const G& /*position*/) {
    SeatScores values;
    values.fill(kNoScore);
    return values;
  }
};

template <Game G>
Entrant<G> Guests::entrant(const std::string& name) {
  if (name.starts_with("guest:moves"))
    return {.make = [this, name] { return std::make_unique<CallablePlayer<G>>(*this, name); }};
  const auto make = [this, name] {
    return std::make_unique<SearchPlayer<G, CallableEvaluator<G>>>(CallableEvaluator<G>{*this, name}, SearchSettings{});
  };
  return {.make = make, .scoring = name.starts_with("guest:leads") ? Scoring::kLead : Scoring::kOwnUnit};
}

}  // namespace starhop
