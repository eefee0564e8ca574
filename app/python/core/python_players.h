// Python callables as players.
#pragma once

#include <mutex>

#include "app/python/common/jobs.h"
#include "app/python/core/any_game.h"
#include "search/players/player_spec.h"
#include "search/searches/search_player.h"

namespace starhop {

// A PlayerSpec's payload.
class Callable final : public PlayerSpec::Payload, public Callback {
 public:
  static constexpr std::string_view kKind = "<python>";

  // `scoring` is kNone for a callable that gives moves.
  Callable(nb::handle function, Scoring scoring) : Callback(function), scoring_(scoring) {}

  Scoring scoring() const { return scoring_; }

 private:
  Scoring scoring_;
};

// The callable is given a Game, and returns a move or an action.
template <Game G>
class CallablePlayer final : public Player<G> {
 public:
  explicit CallablePlayer(std::shared_ptr<const Callable> callable) : callable_(std::move(callable)) {}

  const SearchResult<G>& choose(PositionHistory<G>& history, const Limits& /*limits*/, Rng& /*rng*/) override {
    const GameOf<G> game(history);
    result_.moves.clear();
    result_.moves.push_back(callable_->call([&](nb::handle choose_move) {
      const nb::object answer = choose_move(game.copy());
      if (int64_t action = 0; nb::try_cast(answer, action)) return game.move_of(action);
      return game.move_of(nb::str(answer).c_str());
    }));
    return result_;
  }

 private:
  std::shared_ptr<const Callable> callable_;
  SearchResult<G> result_;
};

// The callable is given the positions after some moves, and returns float32 values to the mover.
template <Game G>
struct CallableEvaluator {
  std::shared_ptr<const Callable> callable;

  void score_moves(const G& position, const G::MoveList& moves, int /*mover*/, MoveScores<G>& scores) {
    callable->call([&](nb::handle value_of) {
      const auto values =
          nb::cast<nb::ndarray<const float, nb::ndim<1>>>(value_of(GameOf<G>::afterstates_of(position, moves)));
      if (values.size() != moves.size())
        throw InputError("there are {} values for {} positions", values.size(), moves.size());
      for (size_t i = 0; i < moves.size(); ++i) scores[i] = to_estimate(values(i));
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
Entrant<G> callable_entrant(const PlayerSpec& spec, int /*seats*/) {
  const auto callable = std::static_pointer_cast<const Callable>(spec.payload);
  const auto make = [callable]() -> std::unique_ptr<Player<G>> {
    if (callable->scoring() == Scoring::kNone) return std::make_unique<CallablePlayer<G>>(callable);
    return std::make_unique<SearchPlayer<G, CallableEvaluator<G>>>(CallableEvaluator<G>{callable}, SearchSettings{});
  };
  return {.make = make, .scoring = callable->scoring(), .needs_own_thread = true};
}

}  // namespace starhop
