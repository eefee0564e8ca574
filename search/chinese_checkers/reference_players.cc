// Easy, Normal and Hard. They are the yardstick, so how they choose must never change.
#include "core/chinese_checkers/moves.h"
#include "search/chinese_checkers/traits.h"

namespace starhop::checkers {
namespace {

constexpr int cost(int distance) { return distance + distance * distance; }
constexpr int kGreatestGain = cost(kLongestDistance);

void find_gains(const Position& position, const Position::MoveList& moves, MoveScores<Position>& gains) {
  const auto& distance = position.board().distance[position.home(position.to_move())];
  for (size_t i = 0; i < moves.size(); ++i) gains[i] = cost(distance[moves[i].from]) - cost(distance[moves[i].to]);
}

// Uniform over the moves with a positive gain, or over all if there is none.
size_t draw_advance(const MoveScores<Position>& gains, size_t count, Rng& rng) {
  MoveScores<Position> advances;
  advances[0] = 0;
  for (size_t i = 0; i < count; ++i) advances[i] = gains[i] > 0;
  return draw_best({advances.data(), count}, rng);
}

// By a gain and a marble's distance: the greatest distance at which it would have gained that much, or 0.
constexpr auto kMustReach = [] {
  std::array<std::array<uint8_t, kLongestDistance + 1>, kGreatestGain + 1> reach{};
  for (int from = 0; from <= kLongestDistance; ++from)
    for (int to = 0; to <= from; ++to)
      for (int gain = 0; gain <= cost(from) - cost(to); ++gain) reach[gain][from] = to;
  return reach;
}();

// False only if no jump gains `wanted`, which is positive. This costs much less than listing the moves.
bool might_gain_by_jump(const Position& position, int wanted) {
  if (wanted > kGreatestGain) return false;
  const int seat = position.to_move();
  const int home = position.home(seat);
  Reach reach;
  find_reach(position, seat, reach);
  uint64_t found = 0;
  const auto& within = position.variant().within[home];
  for (int slot = 0; slot < kMarbles; ++slot) {
    const Cell cell = position.slots(seat)[slot];
    found |= reach.jumps[slot] & within[class_of(cell)][kMustReach[wanted][position.board().distance[home][cell]]];
  }
  return found != 0;
}

class ReferencePlayer final : public Player<Position> {
 public:
  explicit ReferencePlayer(Level level) : level_(level) {}

  const SearchResult<Position>& choose(PositionHistory<Position>& history, const Limits& /*limits*/,
                                       Rng& rng) override {
    history.position().legal_moves(result_.moves);
    result_.best = best_move(history.position(), rng);
    return result_;
  }

 private:
  size_t best_move(const Position& position, Rng& rng) {
    const Position::MoveList& moves = result_.moves;
    for (size_t i = 0; position.may_win() && i < moves.size(); ++i)
      if (position.may_win(moves[i]) && after(position, moves[i]).has_finished(position.to_move())) return i;

    find_gains(position, moves, gains_);
    if (level_ == Level::kEasy && rng.below(2) == 0)
      if (const size_t advance = draw_advance(gains_, moves.size(), rng); gains_[advance] > 0) return advance;
    if (level_ == Level::kHard) add_follow_ups(position);
    return draw_best({gains_.data(), moves.size()}, rng);
  }

  // The position with the mover to move again.
  static Position after(Position position, Move move) {
    position.play(move);
    position.give_turn_to(position.last_mover());
    return position;
  }

  // Turns each gain into Hard's score, or into less than the best score if it cannot reach that.
  void add_follow_ups(const Position& position) {
    const Position::MoveList& moves = result_.moves;
    const size_t greediest = std::max_element(gains_.begin(), gains_.begin() + moves.size()) - gains_.begin();
    Score top = gains_[greediest] = 4 * gains_[greediest] + 3 * greatest_gain(after(position, moves[greediest]));
    const auto distance = [&](Cell cell) { return position.distance(position.to_move(), cell); };
    const int rear = distance(std::ranges::max(position.marbles(position.to_move()), {}, distance));
    for (size_t i = 0; i < moves.size(); ++i) {
      if (i == greediest) continue;
      const Position next = after(position, moves[i]);
      const int wanted = (top - 4 * gains_[i] + 2) / 3;
      const int longest_step = 2 * std::max(rear, distance(moves[i].to));
      const bool in_contention = wanted <= longest_step || might_gain_by_jump(next, wanted);
      gains_[i] = in_contention ? 4 * gains_[i] + 3 * greatest_gain(next) : top - 1;
      top = std::max(top, gains_[i]);
    }
  }

  static int greatest_gain(const Position& position) {
    Position::MoveList moves;
    MoveScores<Position> gains;
    position.promising_moves(moves);
    find_gains(position, moves, gains);
    return std::ranges::max(std::span(gains).first(moves.size()));
  }

  const Level level_;
  SearchResult<Position> result_;
  MoveScores<Position> gains_;
};

}  // namespace
}  // namespace starhop::checkers

namespace starhop {

std::unique_ptr<Player<ChineseCheckers>> GameTraits<ChineseCheckers>::make_reference(Level level) {
  return std::make_unique<checkers::ReferencePlayer>(level);
}

checkers::Move GameTraits<ChineseCheckers>::opening_move(const ChineseCheckers& position, Rng& rng) {
  ChineseCheckers::MoveList moves;
  MoveScores<ChineseCheckers> gains;
  position.legal_moves(moves);
  checkers::find_gains(position, moves, gains);
  return moves[checkers::draw_advance(gains, moves.size(), rng)];
}

}  // namespace starhop
