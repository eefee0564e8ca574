#pragma once

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

#include "app/python/core/bindings.h"
#include "search/games.h"
#include "search/players/registry.h"
#include "train/selfplay/game_loop.h"

namespace starhop {

struct BatchSettings {
  size_t games;
  int seats;
  std::string rules;
  std::map<int, PlayerSpec> opponents;  // by seat
  int opening;
  int round_limit;  // 0 is the game's own
  uint64_t seed;
};

// What a step gives back, a row for each game.
struct BatchStep {
  NewArray<uint8_t> observations;
  NewArray<bool> masks;
  NewArray<int8_t> to_move;
  NewArray<float> rewards;
  NewArray<bool> terminated;
  NewArray<bool> truncated;
  NewArray<uint8_t> final_observations;  // for the games that ended, in order: every seat's view
};

struct Afterstates {
  NewArray<uint8_t> observations;
  NewArray<int64_t> actions;
  NewArray<int64_t> offsets;
};

// Many games, stepped together. It needs no GIL, and one thread at a time may call it.
class GameBatch {
 public:
  virtual ~GameBatch() = default;
  virtual BatchStep reset(std::optional<uint64_t> seed) = 0;
  virtual BatchStep step(std::span<const int64_t> actions) = 0;
  virtual Afterstates afterstates() = 0;
  virtual std::string position(size_t game) const = 0;
};

template <Game G>
class BatchOf final : public GameBatch {
 public:
  explicit BatchOf(BatchSettings settings)
      : settings_(std::move(settings)), start_(G::start(settings_.seats, parse_rules<G>(settings_.rules))) {
    bool keeps_history = false;
    size_t memory = 0;  // of one game's opponents
    for (const auto& [seat, spec] : settings_.opponents) {
      if (seat < 0 || seat >= settings_.seats) throw InputError("opponents: there is no seat {}", seat);
      spec.require_no_clock();
      if (spec.is_engine()) throw InputError("opponents: an outside engine cannot play here");
      opponents_[seat] = PlayerRegistry<G>::get().make(spec, layout_);
      keeps_history |= opponents_[seat].reads_history;
      memory += opponents_[seat].memory;
    }
    if (std::ssize(settings_.opponents) == settings_.seats)
      throw InputError("opponents: at least one seat must be left");
    if (settings_.round_limit == 0) settings_.round_limit = G::kRoundLimit;
    if (settings_.round_limit <= settings_.opening) throw InputError("round_limit must be more than opening");
    games_own_players_ = memory > 0 && memory <= kMostPlayerMemory / settings_.games;
    for (size_t game = 0; game < settings_.games; ++game)
      states_.push_back(
          {GameLoop<G>(start_, {settings_.opening, settings_.round_limit, false, keeps_history}), Rng(0)});
    reset(settings_.seed);
  }

  BatchStep reset(std::optional<uint64_t> seed) override {
    return advance([&](size_t game, GameState& state) {
      if (seed) state.rng = Rng(*seed, game);
      restart(state);
      return Result{};
    });
  }

  BatchStep step(std::span<const int64_t> actions) override {
    if (!is_whole_) throw InputError("an opponent failed in the middle of a step; call reset()");
    if (actions.size() != states_.size())
      throw InputError("there are {} actions for {} games", actions.size(), states_.size());
    for_each_game([&](size_t game, GameState& state) {
      const auto move = find_action(layout_, state.loop.position(), state.legal, actions[game]);
      if (!move) throw InputError("action {} is not legal in game {}, so no game was stepped", actions[game], game);
      state.chosen = *move;
    });
    return advance([&](size_t /*game*/, GameState& state) {
      state.loop.play(state.chosen);
      let_opponents_play(state);
      return state.loop.result();
    });
  }

  Afterstates afterstates() override {
    NewArray<int64_t> offsets({states_.size() + 1});
    *offsets[0] = 0;
    for (size_t game = 0; game < states_.size(); ++game)
      *offsets[game + 1] = *offsets[game] + states_[game].legal.size();
    const size_t total = *offsets[states_.size()];
    Afterstates after{NewArray<uint8_t>(layout_.observation_shape(total)), NewArray<int64_t>({total}),
                      std::move(offsets)};
    for_each_game([&](size_t game, const GameState& state) {
      for (size_t row = *after.offsets[game]; const auto move : state.legal) {
        *after.actions[row] = action_of(layout_, state.loop.position(), move);
        write_afterstate(layout_, state.loop.position(), move, after.observations[row++]);
      }
    });
    return after;
  }

  std::string position(size_t game) const override { return states_.at(game).loop.position().text(); }

 private:
  using Players = std::array<std::unique_ptr<Player<G>>, kMaxSeats>;
  static constexpr size_t kMostPlayerMemory = 1024 * kMebibyte;

  struct GameState {
    GameLoop<G> loop;
    Rng rng;
    G::Move chosen{};
    std::optional<G> ended;
    G::MoveList legal;
    Players players;
  };

  template <class Work>
  void for_each_game(Work work) {
    tbb::parallel_for(size_t{0}, states_.size(), [&](size_t game) { work(game, states_[game]); });
  }

  void let_opponents_play(GameState& state) {
    const auto choose = [&](int seat) -> std::optional<typename G::Move> {
      if (!opponents_[seat].make) return std::nullopt;
      std::unique_ptr<Player<G>>& player = (games_own_players_ ? state.players : shared_players_.local())[seat];
      if (!player) player = opponents_[seat].make();
      // Threads share the games out as they please, so a shared player must carry nothing over.
      if (!games_own_players_) player->new_game();
      return player->choose(state.loop.history(), opponents_[seat].limits, state.rng).move();
    };
    state.loop.run(state.rng, choose, [](auto /*move*/) {});
  }

  // A game that ends before the caller's first turn is started again.
  void restart(GameState& state) {
    do {
      state.loop.restart(start_);
      for (const auto& player : state.players)
        if (player) player->new_game();
      let_opponents_play(state);
    } while (state.loop.is_over());
  }

  template <class Move>
  BatchStep advance(Move move) {
    const size_t games = states_.size();
    const size_t seats = settings_.seats;
    BatchStep step{NewArray<uint8_t>(layout_.observation_shape(games)),
                   NewArray<bool>({games, layout_.actions()}),
                   NewArray<int8_t>({games}),
                   NewArray<float>({games, seats}),
                   NewArray<bool>({games}),
                   NewArray<bool>({games})};
    is_whole_ = false;
    for_each_game([&](size_t game, GameState& state) {
      const Result result = move(game, state);
      for (int seat = 0; seat < settings_.seats; ++seat)
        step.rewards[game][seat] = result.winner == kNoSeat ? 0 : result.winner == seat ? 1 : -1;
      *step.truncated[game] = result.ending == Ending::kUnfinished;
      *step.terminated[game] = result.over() && !*step.truncated[game];
      if (result.over()) {
        state.ended = state.loop.position();
        restart(state);
      }
      const G& position = state.loop.position();
      position.legal_moves(state.legal);
      *step.to_move[game] = static_cast<int8_t>(position.to_move());
      write_observation(layout_, position, position.to_move(), step.observations[game]);
      write_mask(layout_, position, state.legal, step.masks[game]);
    });
    is_whole_ = true;
    observe_endings(step);
    return step;
  }

  void observe_endings(BatchStep& step) {
    std::vector<G> ended;
    for (size_t game = 0; game < states_.size(); ++game)
      if (*step.terminated[game] || *step.truncated[game]) ended.push_back(*states_[game].ended);
    std::vector<size_t> shape = layout_.observation_shape(settings_.seats);
    shape.insert(shape.begin(), ended.size());
    step.final_observations = NewArray<uint8_t>(shape);
    for (size_t row = 0; row < ended.size(); ++row)
      for (int seat = 0; seat < settings_.seats; ++seat)
        write_observation(layout_, ended[row], seat, step.final_observations[row] + seat * shape[2] * shape[3]);
  }

  BatchSettings settings_;
  G start_;
  const BoardLayout& layout_ = layout_of(start_);
  std::array<Entrant<G>, kMaxSeats> opponents_;
  bool games_own_players_ = false;
  bool is_whole_ = false;  // every game waits for the caller
  tbb::enumerable_thread_specific<Players> shared_players_;
  std::vector<GameState> states_;
};

}  // namespace starhop
