#pragma once

#include "train/dataset/written_game.h"

namespace starhop {

// The games of PGN text, one at a time. Comments, variations and the text between games are left out, and the moves
// stay as they were written.
class PgnReader {
 public:
  struct Game {
    WrittenGame written;
    std::string fault;  // if it cannot be read; the games after it still can
  };

  // The UTF-8 text must outlive this.
  explicit PgnReader(std::string_view text) : text_(text) {}

  std::optional<Game> next();

 private:
  bool skip_space();
  std::string_view skip_prose(bool past_results);
  void read_tags(Game& game);
  void read_moves(Game& game);
  bool skip_comment(std::string& fault);
  std::string_view take_word();
  std::string_view take_line();

  std::string_view text_;
  bool has_begun_ = false;
};

// Checks a game of Xiangqi, and writes it as xqbase's reader needs it.
std::string pgn_text(const GameRecord& game, int notation);
inline std::string pgn_text(const GameRecord& game, const MoveTexts& /*texts*/, bool /*second_side_starts*/) {
  return pgn_text(game, 0);
}

}  // namespace starhop
