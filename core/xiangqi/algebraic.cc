#include "core/xiangqi/algebraic.h"

#include <expected>

#include "core/xiangqi/notation.h"

namespace starhop::xiangqi {
namespace {

// What a word says, with its ranks as they are written.
struct Algebraic {
  std::optional<Kind> kind;
  std::optional<int> from_file;
  std::optional<int> from_rank;
  bool captures = false;
  int to_file = 0;
  int to_rank = 0;

  bool is_coordinates() const { return !kind && from_file && from_rank; }
};

// From the end: [piece][file][rank][x or -]file rank[marks].
std::optional<Algebraic> parse_algebraic(std::string_view word) {
  const auto take = [&](char least, char most) -> std::optional<int> {
    if (word.empty() || word.back() < least || word.back() > most) return std::nullopt;
    const int number = word.back() - least;
    word.remove_suffix(1);
    return number;
  };
  const auto take_rank = [&]() -> std::optional<int> {
    if (!word.ends_with("10")) return take('0', '9');
    word.remove_suffix(2);
    return kRanks;
  };

  word = word.substr(0, word.find_last_not_of("!?#+") + 1);
  const auto to_rank = take_rank();
  const auto to_file = take('a', 'i');
  if (!to_rank || !to_file) return std::nullopt;
  Algebraic move{.captures = take('x', 'x').has_value(), .to_file = *to_file, .to_rank = *to_rank};
  if (!move.captures) take('-', '-');
  move.from_rank = take_rank();
  move.from_file = take('a', 'i');
  if (const auto letter = take('A', 'Z'))
    move.kind = static_cast<Kind>(kind_of_letter(static_cast<char>('A' + *letter)));
  return word.empty() && move.kind != Kind{kKinds} ? std::optional(move) : std::nullopt;
}

// Or else what is wrong with it.
std::expected<Move, std::string_view> find_move(const Position& position, const Algebraic& written, int first_rank) {
  const Square to = square_at(written.to_file, written.to_rank - first_rank);
  std::optional<Move> found;
  for (Bitboard pieces = position.pieces(position.to_move()); pieces != 0 && to != kNoSquare;) {
    const Square from = take_first(pieces);
    const bool is_named =
        (written.is_coordinates() || kind_of(position.slot_at(from)) == written.kind.value_or(kSoldier)) &&
        written.from_file.value_or(file_of(from)) == file_of(from) &&
        written.from_rank.value_or(rank_of(from) + first_rank) == rank_of(from) + first_rank;
    if (!is_named || (written.captures && !position.is_capture({from, to})) || !position.is_legal({from, to})) continue;
    if (found) return std::unexpected("an ambiguous move");
    found = {from, to};
  }
  if (!found) return std::unexpected("not a legal move");
  return *found;
}

// As far as the game is legal with its ranks counted so.
struct Reading {
  std::vector<Move> moves;
  Position last;
  std::string_view fault;

  Reading(const Position& start, std::span<const Algebraic> written, int first_rank) : last(start) {
    for (const Algebraic& word : written) {
      const auto move = find_move(last, word, first_rank);
      if (!move) {
        fault = move.error();
        return;
      }
      last.play(moves.emplace_back(*move));
    }
  }
};

}  // namespace

bool looks_algebraic(std::string_view word) {
  const auto move = parse_algebraic(word);
  return move && (move->kind || move->is_coordinates());
}

void respell_algebraic(const Position& start, std::vector<std::string>& moves) {
  std::vector<Algebraic> written;
  for (const std::string& word : moves) {
    const auto move = parse_algebraic(word);
    if (!move) break;
    written.push_back(*move);
  }
  if (written.empty()) return;

  const Reading from_zero(start, written, 0);
  const Reading from_one(start, written, 1);
  const bool is_from_one = from_one.moves.size() > from_zero.moves.size();
  const Reading& reading = is_from_one ? from_one : from_zero;
  if (!reading.fault.empty()) {
    throw InputError("move {}: {} is {} for {}{}", reading.last.ply() / 2 + 1, quote(moves[reading.moves.size()]),
                     reading.fault, kSideNames[reading.last.to_move()], is_from_one ? ", with ranks from 1" : "");
  }
  if (!is_from_one && from_one.fault.empty())
    throw InputError(
        "it can be read in two ways, with ranks from 0 or from 1; write its first move as in H2-E2, whose ranks are "
        "from 0");
  for (size_t i = 0; const Move move : reading.moves) moves[i++] = square_name(move.from) + square_name(move.to);
}

}  // namespace starhop::xiangqi
