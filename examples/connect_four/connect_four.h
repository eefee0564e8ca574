// Connect Four, as a game of your own (docs/own-game.md). An action is a column, from 0 to 6.
#pragma once

#include <bit>

#include "core/simple_game.h"

class ConnectFour {
 public:
  static constexpr std::string_view kName = "connect-four";
  static constexpr int kSeats = 2;
  static constexpr int kRows = 6;
  static constexpr int kColumns = 7;
  static constexpr int kActions = kColumns;
  static constexpr int kPlanes = 2;
  static constexpr int kMostPieces = kRows * kColumns;

  void list_actions(int /*seat*/, auto add) const {
    for (int column = 0; column < kColumns; ++column)
      if ((occupied() & bit(0, column)) == 0) add(column);
  }

  // Adding the bottom bit to a column's discs carries into its lowest empty place.
  void play(int seat, int column) { discs_[seat] |= (occupied() + bit(kRows - 1, column)) & ~occupied(); }

  int winner() const { return has_four(discs_[0]) ? 0 : has_four(discs_[1]) ? 1 : starhop::kNoSeat; }

  // Plane 0 has the viewer's discs, and plane 1 the other seat's.
  void observe(int viewer, auto add) const {
    for (int plane = 0; plane < kPlanes; ++plane)
      for (uint64_t discs = discs_[viewer ^ plane]; discs != 0; discs &= discs - 1) add(plane, first_place(discs));
  }

  // A character for each place, from the top left.
  std::string text() const {
    std::string text(kMostPieces, '.');
    observe(0, [&](int seat, int place) { text[place] = static_cast<char>('0' + seat); });
    return text;
  }

  static ConnectFour parse(std::string_view text) {
    if (text.size() != kMostPieces || text.find_first_not_of(".01") != std::string_view::npos)
      throw starhop::InputError("a board is {} characters, each ., 0 or 1", kMostPieces);
    ConnectFour board;
    for (int place = kMostPieces - 1; place >= 0; --place)
      if (text[place] != '.') board.play(text[place] - '0', place % kColumns);
    if (board.text() != text) throw starhop::InputError("a disc has nothing under it");
    return board;
  }

 private:
  // A column's bits run from the bottom up. A spare one on top keeps lines from running into the next column.
  static constexpr int kColumnBits = kRows + 1;

  static uint64_t bit(int row, int column) { return uint64_t{1} << (column * kColumnBits + kRows - 1 - row); }

  static int first_place(uint64_t discs) {
    const int index = std::countr_zero(discs);
    return (kRows - 1 - index % kColumnBits) * kColumns + index / kColumnBits;
  }

  static bool has_four(uint64_t discs) {
    uint64_t fours = 0;
    for (const int step : {1, kColumnBits - 1, kColumnBits, kColumnBits + 1}) {
      const uint64_t pairs = discs & (discs >> step);
      fours |= pairs & (pairs >> (2 * step));
    }
    return fours != 0;
  }

  uint64_t occupied() const { return discs_[0] | discs_[1]; }

  std::array<uint64_t, kSeats> discs_{};
};
