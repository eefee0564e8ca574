#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "search/choice.h"
#include "search/search_result.h"

namespace starhop {

template <Game G>
void remove_banned(const G& position, const Limits& limits, typename G::MoveList& moves) {
  if (limits.banned.empty()) return;
  const auto banned = std::ranges::partition(
      moves, [&](auto move) { return !std::ranges::contains(limits.banned, position.encode(move)); });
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
  // For whatever must not count against its clock. choose() works without it.
  virtual void get_ready(const G& /*position*/) {}

  // The game must not be over. `history` comes back as it was, and the result lasts until the next call.
  virtual const SearchResult<G>& choose(PositionHistory<G>& history, const Limits& limits, Rng& rng) = 0;

  // Every seat's value with no search, from players that have an evaluator.
  virtual std::optional<SeatScores> values(const G& /*position*/) { return std::nullopt; }

  // Searches that deepen call this after each depth.
  std::function<void(const SearchResult<G>&)> on_progress;
};

// Searches that share a table, and work on one move together.
template <Game G>
using Workers = std::vector<std::unique_ptr<Player<G>>>;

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
  // How many games a thread should play at once, so that they share calls to this player's model.
  int games_at_once = 1;
  // If so, a thread plays its games one at a time: it thinks by the clock, or it runs code from elsewhere.
  bool needs_own_thread = false;
  std::optional<TimeControl> time_control;
  // Only a perfect player has this. It draws uniformly from the positions in which the game goes on.
  std::function<G(Rng&)> draw_position;
};

enum class Level : uint8_t { kEasy, kNormal, kHard };
inline constexpr std::array<std::string_view, 3> kLevelNames = {"easy", "normal", "hard"};

template <Game G>
class RandomPlayer final : public Player<G> {
 public:
  const SearchResult<G>& choose(PositionHistory<G>& history, const Limits& limits, Rng& rng) override {
    history.position().legal_moves(result_.moves);
    remove_banned(history.position(), limits, result_.moves);
    result_.best = rng.below(result_.moves.size());
    return result_;
  }

 private:
  SearchResult<G> result_;
};

}  // namespace starhop
