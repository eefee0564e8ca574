#pragma once

#include "core/support/log.h"
#include "search/player.h"
#include "train/config/job_config.h"
#include "train/selfplay/draw_claim.h"
#include "train/selfplay/game_clocks.h"
#include "train/selfplay/game_loop.h"
#include "train/selfplay/game_record.h"
#include "train/selfplay/interleave.h"
#include "train/selfplay/player_pool.h"
#include "train/selfplay/score_adjudicator.h"

namespace starhop {

// How games are played and what is written down.
struct RunnerSettings {
  Exploration exploration;
  int round_limit = 0;         // 0 is the game's own
  bool even_openings = false;  // a random opening is drawn again until it is fair, if the game can tell
  bool play_on = false;        // in a race, until every seat has finished
  bool seat_values = false;
  bool candidates = false;
  bool move_statistics = false;
  AdjudicationConfig adjudication;
};

// Everything that sets one game apart from another.
template <Game G>
struct GameSpec {
  const G* start;
  std::array<int, kMaxSeats> entrants{};  // by seat
  uint64_t seed = 0;
  int64_t index = 0;
  int64_t opening = index;  // games with the same seed and opening begin with the same random moves
};

// Seats the players of one game at a time, and writes it down.
template <Game G>
class GameRunner {
 public:
  // The entrants must outlive the runner.
  GameRunner(std::span<const Entrant<G>> entrants, const RunnerSettings& settings)
      : entrants_(entrants), settings_(settings), choice_(settings.exploration.temperature) {}

  GameRecord play(const GameSpec<G>& spec) {
    begin(spec);
    return play_out(spec);
  }

  // Takes a race that stopped at its first win on to the end.
  GameRecord play_on(GameRecord game) {
    const G start = start_of<G>(game);
    const GameSpec<G> spec{.start = &start, .seed = static_cast<uint64_t>(game.seed), .index = game.index};
    begin(spec);
    for (const MoveCode code : game.moves) loop_->play(loop_->position().decode(code));
    game_ = std::move(game);
    game = play_out(spec);
    game.scores = game.depths = {};
    game.nodes = game.microseconds = {};
    if (game.candidate_moves.empty()) return game;
    game.candidate_moves.resize(game.moves.size());
    game.candidate_scores.resize(game.moves.size());
    game.candidate_visits.resize(game.moves.size());
    return game;
  }

 private:
  void begin(const GameSpec<G>& spec) {
    const G& start = *spec.start;
    const size_t seats = start.seats();
    if (!loop_)
      loop_.emplace(start, typename GameLoop<G>::Settings{settings_.exploration.opening, settings_.round_limit,
                                                          settings_.play_on});
    const size_t usual_length = loop_->history().length() + 16 * seats;
    loop_->restart(start);
    game_ = {.rules = std::string(rules_name(start)),
             .start = start.text(),
             .start_ply = start.ply(),
             .seed = static_cast<int64_t>(spec.seed),
             .index = spec.index,
             .outcome = std::vector<int8_t>(seats),
             .finished_at = std::vector<int32_t>(seats, kNull<int32_t>)};
    game_.moves.reserve(usual_length);
    game_.values.reserve(usual_length);
    game_.exploratory.reserve(settings_.exploration.opening * seats);
    game_.players.reserve(seats);
    if (settings_.adjudication.wanted()) adjudicator_.emplace(settings_.adjudication, seats);
    seated_ = players_.seat(entrants_, std::span(spec.entrants).first(seats));
    for (size_t seat = 0; seat < seats; ++seat) {
      seated_[seat]->new_game();
      clocks_.start(seat, entrants_[spec.entrants[seat]].time_control);
      game_.players.push_back(entrants_[spec.entrants[seat]].name);
    }
  }

  GameRecord play_out(const GameSpec<G>& spec) {
    Rng opening_rng = choose_opening(spec);
    Rng rng(spec.seed, 2 * spec.index + 1);
    const SearchResult<G>* search = nullptr;  // none for an opening move
    const auto choose = [&](int seat) -> std::optional<typename G::Move> {
      if (adjudicator_ && search != nullptr && adjudicate(*search)) return std::nullopt;
      search = ask(seat, entrants_[spec.entrants[seat]].limits, rng);
      return search != nullptr ? std::optional(explore(*search, rng)) : std::nullopt;
    };
    loop_->run(opening_rng, choose, [&](G::Move move) {
      record_move(move, search);
      if (entrants_[spec.entrants[loop_->position().last_mover()]].scoring == Scoring::kOwnUnit) forget_scores();
      if (loop_->result().over()) game_.note(loop_->result(), game_.moves.size());
    });
    game_.note({Ending::kUnfinished}, game_.moves.size());  // unless it has a result already
    return std::move(game_);
  }

  // After the last move, which this search chose. Returns whether that ends the game.
  bool adjudicate(const SearchResult<G>& search) {
    const G& position = loop_->position();
    const Result result = adjudicator_->after_move(position.last_mover(), search.stated_score(), position.ply());
    if (!result.over()) return false;
    game_.set_result(result);
    game_.decided_at = static_cast<int32_t>(game_.moves.size());
    return true;
  }

  // Returns the generator that draws it.
  Rng choose_opening(const GameSpec<G>& spec) {
    Rng rng(spec.seed, 2 * spec.opening);
    if constexpr (requires { &GameTraits<G>::is_even; }) {
      constexpr int kMostTries = 100;  // the start itself may be lopsided
      PositionHistory<G>& history = loop_->history();
      const int plies = settings_.even_openings ? spec.start->seats() * settings_.exploration.opening : 0;
      for (int tries = 0; plies > 0 && tries < kMostTries; ++tries) {
        const Rng chosen = rng;
        for (int ply = 0; ply < plies && !history.result().over(); ++ply)
          history.play(GameTraits<G>::opening_move(history.position(), rng));
        const bool is_even = GameTraits<G>::is_even(history);
        history.rewind(1);
        if (is_even) return chosen;
      }
    }
    return rng;
  }

  // If the player gives no move, it records how that ends the game and returns null.
  const SearchResult<G>* ask(int seat, Limits limits, Rng& rng) {
    limits.score_window = choice_.reach();
    try {
      if (!clocks_.has_clock(seat) && !settings_.move_statistics)
        return &seated_[seat]->choose(loop_->history(), limits, rng);
      return ask_with_clock(seat, limits, rng);
    } catch (const DrawClaim& claim) {
      if (may_claim_draw(loop_->position())) {
        game_.note({Ending::kDeclared}, game_.moves.size());
      } else {
        record_forfeit(seat, Ending::kForfeit, claim.what());
      }
    } catch (const Forfeit& forfeit) {
      record_forfeit(seat, Ending::kForfeit, forfeit.what());
    }
    return nullptr;
  }

  const SearchResult<G>* ask_with_clock(int seat, Limits& limits, Rng& rng) {
    seated_[seat]->get_ready(loop_->position());
    clocks_.apply_to(limits, seat);
    const double start = game_seconds();
    const auto is_in_time = [&] {
      move_seconds_ = game_seconds() - start;
      return clocks_.charge(seat, 1000 * move_seconds_);
    };
    try {
      const SearchResult<G>& result = seated_[seat]->choose(loop_->history(), limits, rng);
      if (is_in_time()) return &result;
    } catch (const Forfeit&) {
      if (is_in_time()) throw;
    }
    record_forfeit(seat, Ending::kOutOfTime, fmt::format("its time ran out in a move of {:.3f} s", move_seconds_));
    return nullptr;
  }

  G::Move explore(const SearchResult<G>& result, Rng& rng) const {
    const Exploration& exploration = settings_.exploration;
    if (exploration.epsilon > 0 && rng.unit() < exploration.epsilon) {
      typename G::MoveList moves;
      loop_->position().legal_moves(moves);
      return rng.pick(moves);
    }
    if (exploration.temperature == 0 || !is_estimate(result.score())) return result.move();
    return result.moves[choice_.draw<G>(result.moves, result.scores, rng.next())];
  }

  void record_move(G::Move move, const SearchResult<G>* result) {
    if (result == nullptr || move != result->move())
      game_.exploratory.push_back(static_cast<int32_t>(game_.moves.size()));
    game_.moves.push_back(loop_->position().encode(move));
    game_.values.push_back(static_cast<int16_t>(result != nullptr ? result->score() : kNoScore));
    if (settings_.candidates) record_candidates(result);
    if (settings_.move_statistics) record_statistics(result);
    if (settings_.seat_values) record_seat_values();
  }

  void record_statistics(const SearchResult<G>* result) {
    const bool was_chosen = result != nullptr;
    game_.scores.push_back(was_chosen ? result->stated_score() : kNoScore);
    game_.depths.push_back(was_chosen && result->depth > 0 ? result->depth : kNull<int16_t>);
    game_.nodes.push_back(was_chosen && result->nodes > 0 ? result->nodes : kNull<int64_t>);
    game_.microseconds.push_back(was_chosen ? std::llround(1e6 * move_seconds_) : kNull<int64_t>);
  }

  void record_candidates(const SearchResult<G>* result) {
    auto& moves = game_.candidate_moves.emplace_back();
    auto& scores = game_.candidate_scores.emplace_back();
    auto& visits = game_.candidate_visits.emplace_back();
    if (result == nullptr || !result->scored) return;
    for (const auto move : result->moves) moves.push_back(loop_->position().encode(move));
    scores.assign(result->scores.begin(), result->scores.begin() + moves.size());
    if (result->visited) visits.assign(result->visits.begin(), result->visits.begin() + moves.size());
  }

  // Of the last move.
  void forget_scores() {
    game_.values.back() = kNoScore;
    if (settings_.candidates) std::ranges::fill(game_.candidate_scores.back(), kNoScore);
  }

  void record_seat_values() {
    const G& position = loop_->position();
    auto& recorded = game_.seat_values.emplace_back();
    if (const auto values = seated_[position.last_mover()]->values(position))
      recorded.assign(values->begin(), values->begin() + position.seats());
  }

  void record_forfeit(int seat, Ending ending, std::string_view cause) {
    write_log("game {}: {} forfeits: {}\n", game_.index, quote(game_.players[seat]), cause);
    if (game_.ending != Ending::kNone) return;
    game_.set_forfeit(seat, ending);
    game_.decided_at = static_cast<int32_t>(game_.moves.size());
  }

  std::span<const Entrant<G>> entrants_;
  RunnerSettings settings_;
  NoisyChoice choice_;
  PlayerPool<G> players_;
  std::array<Player<G>*, kMaxSeats> seated_{};
  std::optional<GameLoop<G>> loop_;
  GameClocks clocks_;
  std::optional<ScoreAdjudicator> adjudicator_;
  double move_seconds_ = 0;
  GameRecord game_;
};

}  // namespace starhop
