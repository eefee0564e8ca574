#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "core/support/text.h"

namespace starhop {

inline constexpr int kMaxSeats = 6;
inline constexpr int kNoSeat = -1;
inline constexpr int kLatestStartPly = 1'000'000;  // of a position that is given as text

// A bit for each seat.
using SeatSet = uint8_t;
inline constexpr SeatSet kAllSeats = (1 << kMaxSeats) - 1;

constexpr bool contains(SeatSet seats, int seat) { return ((seats >> seat) & 1) != 0; }

enum class Ending : uint8_t {
  kNone,
  kWin,
  kUnfinished,
  kRepetition,
  kMoveLimit,
  kDeadHeat,
  kForfeit,
  kCheckmate,
  kStalemate,
  kPerpetualCheck,
  kPerpetualChase,
  kNoCaptures,
  kDeclared,  // a result that the players gave: an imported game's resignation, or an engine's claim of a draw
  kPlayedOn,  // an imported game that went on past a ruling, and whose record gives no result
  kOutOfTime,
  kAdjudicated,  // by the players' scores
  kNoMoves,
};

// These names are stored in datasets.
inline constexpr std::array<std::string_view, 17> kEndingNames = {
    "ongoing",  "win",       "unfinished",  "repetition",      "move limit",      "dead heat",
    "forfeit",  "checkmate", "stalemate",   "perpetual check", "perpetual chase", "no captures",
    "declared", "played on", "out of time", "adjudicated",     "no moves"};

constexpr std::string_view name_of(Ending ending) { return kEndingNames[static_cast<int>(ending)]; }

struct Result {
  Ending ending = Ending::kNone;
  int winner = kNoSeat;

  bool over() const { return ending != Ending::kNone; }
  bool operator==(const Result&) const = default;
};

// The first of every game's kRuleNames.
inline constexpr std::string_view kUsualRules = "standard";

// A move as datasets store it.
using MoveCode = uint16_t;

// A game is the type of its positions. They are small values, and a search copies one to make a move, so captures need
// no undoing. Whatever depends on earlier positions is in judge().
template <class G>
concept Game = std::is_trivially_copyable_v<G> && std::equality_comparable<typename G::Move> &&
               requires(G position, const G& fixed, G::Move move, G::MoveList moves, G::Rules rules, int number,
                        std::string_view text, std::span<const G> history, MoveCode code) {
                 { G::kName } -> std::convertible_to<std::string_view>;
                 { G::kRuleNames } -> std::convertible_to<std::span<const std::string_view>>;  // indexed by G::Rules
                 { G::kRoundLimit } -> std::convertible_to<int>;  // a game with no result by then is unfinished
                 { G::seat_counts(rules) } -> std::convertible_to<std::span<const int>>;

                 { G::start(number, rules) } -> std::same_as<G>;
                 { fixed.rules() } -> std::same_as<typename G::Rules>;
                 { fixed.seats() } -> std::same_as<int>;
                 { fixed.to_move() } -> std::same_as<int>;
                 { fixed.last_mover() } -> std::same_as<int>;
                 { fixed.ply() } -> std::same_as<int>;
                 { fixed.hash() } -> std::same_as<uint64_t>;

                 // Neither list is empty while the game goes on: where a seat must pass, that is its move.
                 fixed.legal_moves(moves);
                 fixed.promising_moves(moves);  // those worth a search's time below the root
                 { fixed.count_moves() } -> std::same_as<int>;
                 position.play(move);
                 position.give_turn_to(number);

                 // The result at the last of these positions, which run from the start of the game.
                 { G::judge(history) } -> std::same_as<Result>;
                 // False only if no position before this one can bear on a later result.
                 { fixed.needs_history() } -> std::same_as<bool>;
                 // A quick filter for a search's horizon: false only if nobody wins by this move.
                 { fixed.may_win(move) } -> std::same_as<bool>;
                 { fixed.may_win() } -> std::same_as<bool>;  // by any move

                 // The parsers throw InputError, and parse_move and decode accept legal moves alone.
                 { G::parse(text, rules, number) } -> std::same_as<G>;
                 { fixed.text() } -> std::same_as<std::string>;
                 { fixed.picture() } -> std::same_as<std::string>;
                 { fixed.parse_move(text) } -> std::same_as<typename G::Move>;
                 { fixed.move_text(move) } -> std::same_as<std::string>;
                 { fixed.encode(move) } -> std::same_as<MoveCode>;
                 { fixed.decode(code) } -> std::same_as<typename G::Move>;
               };

// A game that can go on after a win: play() skips the seats that have finished, and judge() names each as it does so.
template <class G>
concept Race = Game<G> && requires(const G& position, int seat, std::span<const G> history) {
  { position.has_finished(seat) } -> std::same_as<bool>;
  { position.moves_to_go(seat) } -> std::same_as<float>;  // a rough estimate, for a race that is cut short
  // For a seat that finished with the help of another, which it has helped in turn: about how many moves that spared
  // it.
  { position.moves_spared(seat) } -> std::same_as<float>;
  // judge() where needs_history(), ruling on a position once it has recurred so many times.
  { G::judge_history(history, 1) } -> std::same_as<Result>;
};

// A two-seat game of captures and checks, in which a side with no move loses.
template <class G>
concept Duel = Game<G> && requires(const G& position, G::Move move, std::span<const G> history) {
  { position.in_check() } -> std::same_as<bool>;
  { position.captured_worth(move) } -> std::same_as<int>;  // in hundredths of the game's unit
  // judge() without the look for a legal move, ruling on a position once it has recurred so many times.
  { G::judge_history(history, 1) } -> std::same_as<Result>;
  // A position of the same value.
  { position.mirrored() } -> std::same_as<G>;
};

// In one of G::kNotationNames, for a game that has more than one way to write a move.
template <Game G>
std::string move_text_in(int notation, const G& position, typename G::Move move) {
  if constexpr (G::kNotationNames.size() > 1) return position.move_text(move, notation);
  return position.move_text(move);
}

template <Game G>
std::string rules_summary() {
  if constexpr (requires { G::kRulesSummary; }) return std::string(G::kRulesSummary);
  return fmt::to_string(fmt::join(G::kRuleNames, ", "));
}

template <Game G>
G::Rules parse_rules(std::string_view name) {
  const auto found = std::ranges::find_if(G::kRuleNames, [&](auto known) { return equal_ignoring_case(name, known); });
  if (found == G::kRuleNames.end()) throw InputError("{} is not one of {}", quote(name), rules_summary<G>());
  return static_cast<G::Rules>(found - G::kRuleNames.begin());
}

template <Game G>
std::string_view rules_name(const G& position) {
  return G::kRuleNames[static_cast<int>(position.rules())];
}

template <Game G>
void check_seats(int seats, typename G::Rules rules) {
  const std::span<const int> allowed = G::seat_counts(rules);
  if (!std::ranges::contains(allowed, seats)) {
    throw InputError("{} rules are not played by {} seats; the number of seats must be one of {}",
                     G::kRuleNames[static_cast<int>(rules)], seats, fmt::join(allowed, ", "));
  }
}

}  // namespace starhop
