// A second Game, small enough to solve: take one to three stones, and whoever takes the last wins. Under `cyclic` rules
// a seat may also put one back, and a third repetition draws.
#pragma once

#include "core/encoding.h"
#include "search/player.h"
#include "search/simple_game/traits.h"

namespace starhop {

struct Stones {
  using Move = int16_t;
  using MoveList = StackList<Move, 4>;
  enum class Rules : uint8_t { kPlain, kCyclic };

  static constexpr std::string_view kName = "stones";
  static constexpr std::array<std::string_view, 2> kRuleNames = {"plain", "cyclic"};
  static constexpr std::array kCounts = {2, 3};
  static constexpr int kRoundLimit = 100;
  static constexpr int kMost = 12;

  static std::span<const int> seat_counts(Rules /*rules*/) { return kCounts; }
  static Stones start(int seats, Rules rules) { return {kMost, seats, rules}; }

  Rules rules() const { return kind; }
  int seats() const { return players; }
  int to_move() const { return turn; }
  int last_mover() const { return mover; }
  int ply() const { return plies; }
  uint64_t hash() const { return scramble(1 + left * kMaxSeats + turn); }

  void legal_moves(MoveList& moves) const {
    moves.clear();
    for (Move taken = 1; taken <= std::min(left, 3); ++taken) moves.push_back(taken);
    if (kind == Rules::kCyclic && left < kMost) moves.push_back(-1);
  }
  void promising_moves(MoveList& moves) const { legal_moves(moves); }
  int count_moves() const {
    MoveList moves;
    legal_moves(moves);
    return static_cast<int>(moves.size());
  }
  void play(Move taken) {
    left -= taken;
    mover = std::exchange(turn, (turn + 1) % players);
    ++plies;
  }
  void give_turn_to(int seat) { turn = seat; }

  static Result judge(std::span<const Stones> history) {
    if (history.back().left == 0) return {Ending::kWin, history.back().mover};
    return std::ranges::count(history, history.back().hash(), &Stones::hash) >= 3 ? Result{Ending::kRepetition}
                                                                                  : Result{};
  }
  bool needs_history() const { return kind == Rules::kCyclic; }
  bool may_win() const { return left <= 3; }
  bool may_win(Move taken) const { return taken == left; }

  // Searches need no notation.
  static Stones parse(std::string_view text, Rules rules, int ply);
  std::string text() const;
  std::string picture() const;
  Move parse_move(std::string_view text) const;
  std::string move_text(Move move) const;
  static MoveCode encode(Move move) { return move; }
  Move decode(MoveCode code) const;

  int left;
  int players;
  Rules kind = Rules::kPlain;
  int turn = 0;
  int mover = 0;
  int plies = 0;
};

template <>
struct Encoding<Stones> {
  static BoardLayout layout(const Stones& /*position*/) { return {.squares = std::vector<GridSquare>(4)}; }

  static size_t observe(const Stones& position, int /*viewer*/, Feature* features) {
    features[0] = position.left;
    return 1;
  }
  static bool joins(const Stones& /*position*/, int from, int /*to*/) { return from == 0; }
  static std::pair<int, int> endpoints(const Stones& /*position*/, Stones::Move taken) {
    return {0, std::max<int>(taken, 0)};
  }
};

template <>
struct GameTraits<Stones> : DefaultTraits {
  using HandEvaluator = ZeroEvaluator<Stones>;
};

}  // namespace starhop
