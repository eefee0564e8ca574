#pragma once

#include <optional>
#include <vector>

#include "core/game.h"

namespace starhop {

// The positions of a game from its start. Searches extend it and take their moves back, so they see repetitions across
// the root. A reference to a position lasts until the line outgrows what was reserved.
template <Game G>
class PositionHistory {
 public:
  explicit PositionHistory(const G& start) { restart(start); }
  explicit PositionHistory(std::vector<G> positions) : positions_(std::move(positions)) {}

  void restart(const G& start) {
    positions_.assign(1, start);
    reserve_ahead(kUsualLength);
  }
  void reserve_ahead(size_t plies) {
    if (length() + plies > positions_.capacity()) positions_.reserve(2 * (length() + plies));
  }

  void play(G::Move move) { positions_.emplace_back(position()).play(move); }
  // Plays out of turn.
  void play_as(int seat, G::Move move) {
    G& next = positions_.emplace_back(position());
    next.give_turn_to(seat);
    next.play(move);
  }
  void pass() { positions_.emplace_back(position()).pass(); }
  void give_turn_to(int seat) { positions_.back().give_turn_to(seat); }
  void forget_needless_history() {
    if (!position().needs_history()) positions_.erase(positions_.begin(), positions_.end() - 1);
  }
  void undo() { positions_.pop_back(); }
  void rewind(size_t length) { positions_.erase(positions_.begin() + length, positions_.end()); }

  const G& position() const { return positions_.back(); }
  std::span<const G> positions() const { return positions_; }
  size_t length() const { return positions_.size(); }
  // While this lasts, a race that draws by repetition is drawn at the first one beyond the present position. Whoever
  // gains by it could repeat it again, beyond the search's horizon.
  class SearchScope {
   public:
    explicit SearchScope(PositionHistory& history) : history_(history) { history.root_length_ = history.length(); }
    SearchScope(const SearchScope&) = delete;
    SearchScope& operator=(const SearchScope&) = delete;
    ~SearchScope() { history_.root_length_ = SIZE_MAX; }

   private:
    PositionHistory& history_;
  };

  Result result() const {
    if constexpr (Race<G>)
      if (position().needs_history() && length() > root_length_) [[unlikely]]
        return G::judge_history(positions_, 1);
    return G::judge(positions_);
  }

  // With a game that is still going after so many rounds called unfinished.
  Result result_by(int rounds) const {
    const Result found = result();
    return !found.over() && position().ply() >= rounds * position().seats() ? Result{Ending::kUnfinished} : found;
  }

  Result result_after(G::Move move) {
    play(move);
    const Result after = result();
    undo();
    return after;
  }

 private:
  static constexpr size_t kUsualLength = 256;
  std::vector<G> positions_;
  size_t root_length_ = SIZE_MAX;
};

// The move that leads from one position to the other, if there is one.
template <Game G>
std::optional<typename G::Move> move_between(const G& before, const G& after) {
  typename G::MoveList moves;
  before.legal_moves(moves);
  for (const auto move : moves) {
    G next = before;
    next.play(move);
    if (next.hash() == after.hash()) return move;
  }
  return std::nullopt;
}

}  // namespace starhop
