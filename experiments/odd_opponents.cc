// Rates a player against opponents unlike any that it trained with: build/odd-opponents PLAYER [GAMES] [SEATS]
// Each plays as Normal does, but holds some of its marbles where they are in the way.
#include <cstdio>

#include "search/chinese_checkers/traits.h"
#include "train/arena/make_entrant.h"
#include "train/selfplay/evaluation.h"

namespace starhop::checkers {
namespace {

// Given the mover's marbles from the rearmost, each with its place in that order.
using Holds = bool (*)(const Position& position, Cell cell, int place);

class Obstructor final : public Player<Position> {
 public:
  explicit Obstructor(Holds holds) : holds_(holds) {}

  const SearchResult<Position>& choose(PositionHistory<Position>& history, const Limits& /*limits*/,
                                       Rng& rng) override {
    const Position& position = history.position();
    const auto cost = [&](Cell cell) {
      const int distance = position.distance(position.to_move(), cell);
      return distance + distance * distance;
    };
    position.legal_moves(result_.moves);
    for (size_t i = 0; i < result_.moves.size(); ++i) {
      const Move move = result_.moves[i];
      const auto place = std::ranges::count_if(position.marbles(position.to_move()), [&](Cell other) {
        return std::pair(cost(other), other) > std::pair(cost(move.from), move.from);
      });
      result_.scores[i] =
          holds_(position, move.from, static_cast<int>(place)) ? -kWinScore : cost(move.from) - cost(move.to);
    }
    result_.best = draw_best({result_.scores.data(), result_.moves.size()}, rng);
    return result_;
  }

 private:
  Holds holds_;
  SearchResult<Position> result_;
};

template <int kHeld>
bool stays_home(const Position& position, Cell cell, int place) {
  return place < kHeld && kStar.point[cell] == position.home(position.to_move());
}

// Its three rearmost marbles stop for good in front of another seat's target.
bool guards_a_target(const Position& position, Cell cell, int place) {
  for (int seat = 0; seat < position.seats(); ++seat)
    if (seat != position.to_move() && place < 3 && position.distance(seat, cell) == kTargetDepth + 1) return true;
  return false;
}

void rate(const PlayerSpec& player, int games, std::span<const int> seat_counts) {
  constexpr uint64_t kSeed = 77;
  const std::array<std::pair<const char*, Holds>, 3> opponents = {
      {{"one at home", stays_home<1>}, {"three at home", stays_home<3>}, {"guards", guards_a_target}}};
  std::vector<Tally> tallies;
  for (const int seats : seat_counts) {
    for (const auto& [name, holds] : opponents) {
      const Entrant<Position> opponent{name, {}, [holds] { return std::make_unique<Obstructor>(holds); }};
      tallies.push_back(
          evaluate(make_entrant<Position>(player, seats), opponent, Position::start(seats), games, kSeed));
    }
  }
  fmt::print("{}{}\n", tally_grid(tallies).text(), tally_caption(tallies));
}

}  // namespace
}  // namespace starhop::checkers

int main(int argc, char** argv) try {
  using namespace starhop;
  const std::vector seats = argc > 3 ? std::vector{parse_number(argv[3], 2, kMaxSeats)} : std::vector{2, 3, 4, 6};
  checkers::rate(PlayerSpec::parse(argc > 1 ? argv[1] : "best"), argc > 2 ? parse_number(argv[2], 1, INT32_MAX) : 300,
                 seats);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
