// Python callables as players.
#pragma once

#include <nanobind/stl/tuple.h>
#include <nanobind/stl/variant.h>
#include <nanobind/stl/vector.h>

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

// A PLAYER, or a callable with its name, its Scoring and its fingerprint.
using PlayerArgument = std::variant<std::string, std::tuple<nb::object, std::string, Scoring, std::string>>;

// The argument must outlive the spec.
inline PlayerSpec spec_of(const PlayerArgument& argument) {
  if (const auto* text = std::get_if<std::string>(&argument)) return PlayerSpec::parse(*text);
  const auto& [function, name, scoring, fingerprint] = std::get<1>(argument);
  return {.name = name,
          .kind = std::string(Callable::kKind),
          .payload = std::make_shared<const Callable>(function, scoring),
          .fingerprint = fingerprint};
}

// The callable is given a Game, and returns a move or an action, alone or in a tuple with a value and a policy.
template <Game G>
class CallablePlayer final : public Player<G> {
 public:
  explicit CallablePlayer(std::shared_ptr<const Callable> callable) : callable_(std::move(callable)) {}

  const SearchResult<G>& choose(PositionHistory<G>& history, const Limits& /*limits*/, Rng& /*rng*/) override {
    const GameOf<G> game(history);
    callable_->call([&](nb::handle choose_move) {
      const nb::object answer = choose_move(game.copy());
      const nb::tuple parts =
          nb::isinstance<nb::tuple>(answer) ? nb::borrow<nb::tuple>(answer) : nb::make_tuple(answer);
      if (parts.empty() || parts.size() > 3) throw InputError("a player returns a move, or (move, value, policy)");
      const auto is_given = [&](size_t place) { return place < parts.size() && !parts[place].is_none(); };

      const auto move = move_in(game, parts[0]);
      result_.moves.clear();
      result_.moves.push_back(move);
      result_.visited = is_given(2);
      if (result_.visited) read_policy(history.position(), parts[2]);
      result_.best = std::ranges::find(result_.moves, move) - result_.moves.begin();
      result_.scored = true;
      std::fill_n(result_.scores.begin(), result_.moves.size(), kNoScore);
      if (is_given(1)) result_.scores[result_.best] = score_in(parts[1]);
    });
    return result_;
  }

 private:
  static G::Move move_in(const GameOf<G>& game, nb::handle answer) {
    if (int64_t action = 0; nb::try_cast(answer, action)) return game.move_of(action);
    return game.move_of(nb::str(answer).c_str());
  }

  static Score score_in(nb::handle answer) {
    const auto value = nb::cast<float>(nb::float_(answer));
    if (std::isnan(value)) throw InputError("a player gave a value that is not a number");
    return to_estimate(value);
  }

  // A weight for each legal move, or for each action.
  void read_policy(const G& position, nb::handle answer) {
    const BoardLayout& layout = layout_of(position);
    const auto given = nb::cast<std::vector<double>>(
        nb::module_::import_("numpy").attr("asarray")(answer, "float64").attr("ravel")().attr("tolist")());
    position.legal_moves(result_.moves);
    if (given.size() != result_.moves.size() && given.size() != layout.actions())
      throw InputError("a policy has {} weights, where there are {} legal moves and {} actions", given.size(),
                       result_.moves.size(), layout.actions());

    std::vector<double> weights;
    for (const auto move : result_.moves)
      weights.push_back(given[given.size() == layout.actions() ? action_of(layout, position, move) : weights.size()]);
    const double total = std::reduce(weights.begin(), weights.end());
    if (!std::isfinite(total) || total <= 0 || std::ranges::min(weights) < 0)
      throw InputError("a policy must give the legal moves weights that are not negative, and not all zero");
    for (size_t i = 0; i < weights.size(); ++i) result_.visits[i] = std::lround(weights[i] / total * kPolicyTotal);
  }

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
Entrant<G> callable_entrant(const PlayerSpec& spec, const BoardLayout& /*layout*/) {
  const auto callable = std::static_pointer_cast<const Callable>(spec.payload);
  const auto make = [callable]() -> std::unique_ptr<Player<G>> {
    if (callable->scoring() == Scoring::kNone) return std::make_unique<CallablePlayer<G>>(callable);
    return std::make_unique<SearchPlayer<G, CallableEvaluator<G>>>(CallableEvaluator<G>{callable}, SearchSettings{});
  };
  return {.make = make, .reads_history = true, .scoring = callable->scoring(), .needs_own_thread = true};
}

}  // namespace starhop
