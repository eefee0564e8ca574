#pragma once

#include <functional>
#include <memory>
#include <numeric>
#include <optional>

#include "core/support/stack_list.h"
#include "search/choice.h"
#include "search/evaluator.h"
#include "search/limits.h"

namespace starhop {

// A player's choice, and the moves it chose among.
//
// Whatever search made it, a score is the mover's lead on the real board after that move, a forced win or loss of the
// game, or kNoScore. The best move of a scored result always has one.
template <Game G>
struct SearchResult {
  G::MoveList moves;
  MoveScores<G> scores;                                // to the mover, if `scored`
  std::array<int32_t, G::MoveList::kCapacity> visits;  // if `visited`
  bool scored = false;
  bool visited = false;
  size_t best = 0;

  int depth = 0;
  int64_t nodes = 0;
  StackList<typename G::Move, kMaxDepth> pv;  // the principal variation, after the best move

  G::Move move() const { return moves[best]; }
  Score score() const { return scored ? scores[best] : kNoScore; }

  // For scores that rank the moves but are not leads: gives the best move this lead, and keeps the gaps to the others.
  // A gap to a win or a loss has no size, so such a move is left with no score.
  void anchor_scores(Score lead) {
    const Score top = scores[best];
    for (size_t i = 0; i < moves.size(); ++i) {
      const bool has_gap = is_estimate(top) && is_estimate(scores[i]);
      scores[i] = has_gap ? std::max(lead - std::max(top - scores[i], 0), -kLargestEstimate) : kNoScore;
    }
    scores[best] = lead;
  }

  // Keeps the `width` highest-scoring moves, or all if that is 0: the best first, then the rest by score.
  void keep_best(int width) {
    const auto unsorted = moves;
    const MoveScores<G> unsorted_scores = scores;
    std::array<uint16_t, G::MoveList::kCapacity> order;
    const size_t kept = width == 0 ? moves.size() : std::min<size_t>(width, moves.size());
    std::iota(order.begin(), order.begin() + moves.size(), 0);
    std::ranges::partial_sort(order.begin(), order.begin() + kept, order.begin() + moves.size(), {},
                              [&](size_t i) { return std::tuple(i != best, -scores[i], i); });
    moves.resize(kept);
    for (size_t i = 0; i < kept; ++i) {
      moves[i] = unsorted[order[i]];
      scores[i] = unsorted_scores[order[i]];
    }
    best = 0;
  }
};

template <Game G>
void remove_banned(const Limits& limits, typename G::MoveList& moves) {
  if (limits.banned.empty()) return;
  const auto banned =
      std::ranges::partition(moves, [&](auto move) { return !std::ranges::count(limits.banned, G::encode(move)); });
  if (banned.size() < moves.size()) moves.resize(moves.size() - banned.size());
}

// A player that cannot give a legal move throws this, and loses the game.
struct Forfeit : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// A player belongs to one thread. With no time limit, its choices follow from the game since new_game() and from `rng`.
template <Game G>
class Player {
 public:
  virtual ~Player() = default;

  virtual void new_game() {}

  // The game must not be over. `history` comes back as it was, and the result lasts until the next call.
  virtual const SearchResult<G>& choose(PositionHistory<G>& history, const Limits& limits, Rng& rng) = 0;

  // Every seat's value with no search, from players that have an evaluator.
  virtual std::optional<SeatScores> values(const G& /*position*/) { return std::nullopt; }

  // Searches that deepen call this after each depth.
  std::function<void(const SearchResult<G>&)> on_progress;
};

// What a player can say of its moves. Each includes those before it.
enum class Scoring : uint8_t {
  kNone,
  kOwnUnit,    // scores that can be drawn from, but are not leads, and so are never recorded
  kLead,       // the mover's lead
  kEverySeat,  // values()
};

// A kind of player, from which each thread makes its own.
template <Game G>
struct Entrant {
  std::string name;
  Limits limits;
  std::function<std::unique_ptr<Player<G>>()> make;
  bool reads_history = false;  // if not, its moves follow from the position alone
  size_t memory = 0;           // about how many bytes of tree or table a player carries from move to move
  Scoring scoring = Scoring::kNone;
};

enum class Level : uint8_t { kEasy, kNormal, kHard };
inline constexpr std::array<std::string_view, 3> kLevelNames = {"easy", "normal", "hard"};

template <Game G>
class RandomPlayer final : public Player<G> {
 public:
  const SearchResult<G>& choose(PositionHistory<G>& history, const Limits& limits, Rng& rng) override {
    history.position().legal_moves(result_.moves);
    remove_banned<G>(limits, result_.moves);
    result_.best = rng.below(result_.moves.size());
    return result_;
  }

 private:
  SearchResult<G> result_;
};

}  // namespace starhop
