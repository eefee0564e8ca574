#pragma once

#include <tbb/enumerable_thread_specific.h>

#include <map>

#include "search/analysis.h"
#include "train/arena/make_entrant.h"
#include "train/selfplay/replay_game.h"

namespace starhop {

// Analyses positions of any rules and number of seats. Any thread may call it, and its answers do not depend on which
// does.
template <Game G>
class Analyst {
 public:
  Analyst(PlayerSpec spec, int top, uint64_t seed) : spec_(std::move(spec)), top_(top), seed_(seed) {
    spec_.require_no_clock();
  }

  // Throws InputError if the player cannot play that game.
  const Entrant<G>& entrant(const BoardLayout& layout) {
    const std::scoped_lock lock(mutex_);
    Entrant<G>& entrant = entrants_[&layout];
    if (!entrant.make) {
      entrant = make_entrant<G>(spec_, layout.seats, parse_rules<G>(layout.rules));
      entrant.limits.lines = top_;
    }
    return entrant;
  }

  nlohmann::json position(PositionHistory<G>& history, int notation = 0) {
    if (history.result().over()) throw InputError("the game is over");
    const BoardLayout& layout = layout_of(history.position());
    Rng rng(seed_);
    return analysis_json(analyse(fresh_player(layout), history, entrant(layout).limits, rng), history, notation);
  }

  // Replaces a game's values and candidates. One that has no moves gets the best move, and is then a lone position.
  GameRecord label(GameRecord game, bool scores_moves_played) {
    PositionHistory<G> history(start_of<G>(game));
    const BoardLayout& layout = layout_of(history.position());
    Player<G>& player = fresh_player(layout);
    const Limits& limits = entrant(layout).limits;
    Rng rng(seed_);
    const bool needs_move = game.moves.empty() && game.ending == Ending::kUnfinished;
    game.legacy_values = false;
    game.values = {};
    game.exploratory = {};
    game.seat_values = game.candidate_scores = {};
    game.candidate_moves = {};
    game.candidate_visits = {};

    for (size_t number = 0; number < game.moves.size() || (needs_move && number == 0); ++number) {
      throw_if_interrupted();
      Analysis<G> analysis = analyse(player, history, limits, rng);
      if (needs_move) game.moves = {history.position().encode(analysis.lines[0].pv[0])};
      const auto move = history.position().decode(game.moves[number]);
      if (scores_moves_played) add_line_of(move, analysis, player, history, limits, rng);
      if (move != analysis.lines[0].pv[0]) game.exploratory.push_back(static_cast<int32_t>(number));
      add_labels(history.position(), analysis, game);
      history.play(move);
    }

    if (needs_move) {
      game.ending = Ending::kNone;
      game.note(history.result().over() ? history.result() : Result{Ending::kUnfinished}, 1);
    }
    std::erase_if(game.tags, [](const std::string& tag) { return tag.starts_with(kAnnotatorTag); });
    if (scores_moves_played) game.tags.push_back(fmt::format("{}=Starhop {}", kAnnotatorTag, spec_.name));
    return game;
  }

 private:
  Player<G>& fresh_player(const BoardLayout& layout) {
    std::unique_ptr<Player<G>>& player = players_.local()[&layout];
    if (!player) player = entrant(layout).make();
    player->new_game();
    return *player;
  }

  void add_labels(const G& position, const Analysis<G>& analysis, GameRecord& game) const {
    game.values.push_back(static_cast<int16_t>(analysis.score()));
    game.seat_values.emplace_back(analysis.values.begin(), analysis.values.end());
    auto& moves = game.candidate_moves.emplace_back();
    auto& scores = game.candidate_scores.emplace_back();
    auto& visits = game.candidate_visits.emplace_back();
    for (const RankedLine<G>& line : analysis.lines) {
      moves.push_back(position.encode(line.pv[0]));
      scores.push_back(static_cast<int16_t>(line.score));
      // With no visits, the policy to learn is the best move.
      visits.push_back(analysis.lines[0].visits ? line.visits.value_or(0) : moves.size() == 1);
    }
  }

  const PlayerSpec spec_;
  const int top_;
  const uint64_t seed_;
  std::mutex mutex_;
  std::map<const BoardLayout*, Entrant<G>> entrants_;
  tbb::enumerable_thread_specific<std::map<const BoardLayout*, std::unique_ptr<Player<G>>>> players_;
};

}  // namespace starhop
