#include "search/chinese_checkers/finisher.h"

#include "search/chinese_checkers/solitaire.h"
#include "search/players/player_wrapper.h"

namespace starhop::checkers {
namespace {

int total_distance(const Position& position, int seat) {
  int total = 0;
  for (const Cell cell : position.marbles(seat)) total += position.distance(seat, cell);
  return total;
}

// Whether every rival is too far behind to matter, which no network has seen in games against itself.
bool is_far_ahead(const Position& position) {
  constexpr int kStartingDistance = 140;
  // In steps, of the 120 that a game takes. A rival that has hardly left home is known for one sooner.
  constexpr int kLeastLead = 36;
  constexpr int kLeastLeadOverIdler = 8;
  if (is_decided(position)) return false;
  const int own_progress = kStartingDistance - total_distance(position, position.to_move());
  for (int seat = 0; seat < position.seats(); ++seat) {
    const int progress = kStartingDistance - total_distance(position, seat);
    const int least_lead = 5 * progress <= own_progress ? kLeastLeadOverIdler : kLeastLead;
    if (seat != position.to_move() && own_progress - progress < least_lead) return false;
  }
  return true;
}

enum class Remedy : uint8_t { kNone, kAdvance, kSolitaire };

// Follows from the game alone, so it does not matter whether this player made the earlier moves.
Remedy remedy_for_stalling(std::span<const Position> positions) {
  // In turns without progress. The first is long enough to leave a deliberate block alone.
  constexpr int kPatience = 12;
  constexpr int kPatienceOnceForced = 4;
  constexpr int kMostForcedAdvances = 8;
  const int seat = positions.back().to_move();
  int least_distance = INT32_MAX;
  int idle_turns = 0;
  int forced_advances = 0;
  bool is_forced = false;
  for (const Position& position : positions) {
    if (position.to_move() != seat) continue;
    if (forced_advances == kMostForcedAdvances) return Remedy::kSolitaire;
    const int distance = total_distance(position, seat);
    idle_turns = distance < least_distance ? 0 : idle_turns + 1;
    least_distance = std::min(least_distance, distance);
    is_forced = idle_turns >= (forced_advances == 0 ? kPatience : kPatienceOnceForced);
    forced_advances += is_forced;
  }
  return is_forced ? Remedy::kAdvance : Remedy::kNone;
}

std::vector<MoveCode> idle_moves(const Position& position) {
  Position::MoveList moves;
  position.legal_moves(moves);
  std::vector<MoveCode> idle;
  for (const Move move : moves)
    if (position.distance(position.to_move(), move.to) >= position.distance(position.to_move(), move.from))
      idle.push_back(position.encode(move));
  return idle;
}

class Finisher final : public PlayerWrapper<Position> {
 public:
  using PlayerWrapper::PlayerWrapper;

  const SearchResult<Position>& choose(PositionHistory<Position>& history, const Limits& limits, Rng& rng) override {
    // A depth of one asks for the scores of all the moves. On a diamond, the draw by repetition ends any stalling.
    if (!history.position().board().is_star() || !limits.banned.empty() || limits.depth == 1 ||
        can_finish(history.position()))
      return delegate(history, limits, rng);
    const Remedy remedy =
        is_far_ahead(history.position()) ? Remedy::kSolitaire : remedy_for_stalling(history.positions());
    if (remedy == Remedy::kNone) return delegate(history, limits, rng);
    return remedy == Remedy::kAdvance ? advance(history, limits, rng) : play_solitaire(history, limits, rng);
  }

 private:
  // In a stand-off the search still knows best which marble to give way with.
  const SearchResult<Position>& advance(PositionHistory<Position>& history, Limits limits, Rng& rng) {
    const std::vector<MoveCode> idle = idle_moves(history.position());
    limits.banned = idle;
    result_ = delegate_quietly(history, limits, rng);
    // A move that was left out might have saved the game.
    return is_loss(result_.score()) ? with_real_lead(history.position()) : result_;
  }

  const SearchResult<Position>& play_solitaire(PositionHistory<Position>& history, const Limits& limits, Rng& rng) {
    Budget budget(limits, 1);
    const std::optional<Move> move = solitaire_move(history.positions(), budget);
    if (!move) return delegate(history, limits, rng);
    result_ = {.scored = true, .depth = 1, .nodes = budget.nodes()};
    result_.moves.push_back(*move);
    return with_real_lead(history.position());
  }
};

}  // namespace

std::unique_ptr<Player<Position>> with_finisher(std::unique_ptr<Player<Position>> search) {
  return std::make_unique<Finisher>(std::move(search));
}

}  // namespace starhop::checkers
