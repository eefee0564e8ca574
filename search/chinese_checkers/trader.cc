#include "search/chinese_checkers/trader.h"

#include "search/players/player_wrapper.h"

namespace starhop::checkers {
namespace {

// A seat's marbles, from the farthest from its target.
struct Column {
  std::array<int, kMarbles> slots;
  int left_behind = 0;  // at home, with all the rest at least half way

  Column(const Position& position, int seat) {
    constexpr int kMostLeftBehind = 4;
    const auto cell = [&](int slot) { return position.marbles(seat)[slot]; };
    const auto distance = [&](int slot) { return position.distance(seat, cell(slot)); };
    std::iota(slots.begin(), slots.end(), 0);
    std::ranges::sort(slots, std::greater(), [&](int slot) { return std::pair(distance(slot), cell(slot)); });
    int at_home = 0;
    while (at_home < kMostLeftBehind && kStar.point[cell(slots[at_home])] == position.home(seat)) ++at_home;
    if (distance(slots[at_home]) <= kLongestDistance / 2) left_behind = at_home;
  }
};

struct Trade {
  int seat;
  int slot;
  int other_seat;
  int other_slot;
};

std::vector<Trade> find_trades(const Position& position) {
  std::vector<Trade> trades;
  const int pairs = position.seats() / 2;
  for (int seat = 0; pairs >= 2 && seat < pairs; ++seat) {
    const int other = seat + pairs;
    if (position.has_finished(seat) || position.has_finished(other)) continue;
    const Column one(position, seat);
    const Column two(position, other);
    // An opponent is not expected to make use of what it is left, unless it has stayed behind as well.
    const int count = position.to_move() == seat    ? two.left_behind
                      : position.to_move() == other ? one.left_behind
                                                    : std::min(one.left_behind, two.left_behind);
    for (int i = 0; i < count; ++i) trades.push_back({seat, one.slots[i], other, two.slots[i]});
  }
  return trades;
}

class Trader final : public PlayerWrapper<Position> {
 public:
  using PlayerWrapper::PlayerWrapper;

  const SearchResult<Position>& choose(PositionHistory<Position>& history, const Limits& limits, Rng& rng) override {
    const std::vector<Trade> trades = find_trades(history.position());
    // A marble that is given away may still have a winning move.
    if (trades.empty() || !limits.banned.empty() || can_finish(history.position()))
      return delegate(history, limits, rng);

    std::vector<Position> positions(history.positions().begin(), history.positions().end());
    for (Position& position : positions)
      for (const Trade& trade : trades) position.trade(trade.seat, trade.slot, trade.other_seat, trade.other_slot);
    PositionHistory<Position> traded(std::move(positions));
    Position::MoveList moves;
    traded.position().legal_moves(moves);
    std::vector<MoveCode> not_ours;
    for (const Move move : moves)
      if (history.position().owner(move.from) != history.position().to_move())
        not_ours.push_back(history.position().encode(move));
    if (not_ours.size() == moves.size() || moves[0] == kPass) return delegate(history, limits, rng);

    Limits real_moves = limits;
    real_moves.banned = not_ours;
    result_ = delegate_quietly(traded, real_moves, rng);
    // They cannot be played on the real board.
    result_.pv.clear();
    result_.other_pvs.clear();
    return with_real_lead(history.position());
  }
};

}  // namespace

std::unique_ptr<Player<Position>> with_trades(std::unique_ptr<Player<Position>> search) {
  return std::make_unique<Trader>(std::move(search));
}

}  // namespace starhop::checkers
