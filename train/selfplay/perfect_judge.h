#pragma once

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

#include "core/support/interrupt.h"
#include "search/player.h"
#include "train/selfplay/accuracy.h"
#include "train/selfplay/replay_game.h"

namespace starhop {

// Holds moves against a perfect player's scores. A position's value is that of the solution, whatever came before it.
// Any thread may use it.
template <Game G>
class PerfectJudge {
 public:
  explicit PerfectJudge(Entrant<G> perfect) : perfect_(std::move(perfect)) {}

  const Entrant<G>& entrant() const { return perfect_; }

  // Of the moves that this seat chose, which leaves out a random opening.
  Accuracy in_game(const GameRecord& game, int seat) const {
    const auto oracle = perfect_.make();
    Accuracy accuracy;
    Judgement last;
    replay_game<G>(game, [&](size_t number, const G& before, G::Move move, const G& /*after*/) {
      if (before.to_move() != seat || std::ranges::binary_search(game.exploratory, static_cast<int32_t>(number)))
        return;
      accuracy += last.accuracy;
      last = judge_move(*oracle, before, move);
    });
    // Moves can keep a win for ever and never complete it.
    if (last.keeps_win && game.winner() != seat) last.accuracy = {.moves = 1, .critical = 1, .mistakes = 1};
    return accuracy += last.accuracy;
  }

  // On positions drawn uniformly, ten for each game of the measurement that it goes with.
  Accuracy on_uniform_positions(const Entrant<G>& entrant, int64_t games, uint64_t seed) const {
    constexpr int64_t kPositionsForGame = 10;
    struct Worker {
      std::unique_ptr<Player<G>> player;
      std::unique_ptr<Player<G>> oracle;
      Accuracy accuracy;
    };
    tbb::enumerable_thread_specific<Worker> workers([&] { return Worker{entrant.make(), perfect_.make()}; });
    tbb::parallel_for(int64_t{0}, kPositionsForGame * games, [&](int64_t index) {
      throw_if_interrupted();
      Worker& worker = workers.local();
      Rng rng(~seed, index);
      PositionHistory<G> history(perfect_.draw_position(rng));
      worker.player->new_game();
      const auto move = worker.player->choose(history, entrant.limits, rng).move();
      worker.accuracy += judge_move(*worker.oracle, history.position(), move).accuracy;
    });

    Accuracy total;
    for (const Worker& worker : workers) total += worker.accuracy;
    return total;
  }

 private:
  struct Judgement {
    Accuracy accuracy;
    bool keeps_win = false;
  };

  static Judgement judge_move(Player<G>& oracle, const G& position, G::Move move) {
    PositionHistory<G> alone(std::vector{position});
    Rng rng(0);
    const SearchResult<G>& truth = oracle.choose(alone, {}, rng);
    const auto value = [](Score score) { return is_win(score) - is_loss(score); };
    const auto is_mistake = [&](Score score) { return value(score) < value(truth.score()); };
    const auto scores = std::span(truth.scores).first(truth.moves.size());
    const size_t played = std::ranges::find(truth.moves, move) - truth.moves.begin();
    return {{.moves = 1, .critical = std::ranges::any_of(scores, is_mistake), .mistakes = is_mistake(scores[played])},
            is_win(scores[played])};
  }

  Entrant<G> perfect_;
};

}  // namespace starhop
