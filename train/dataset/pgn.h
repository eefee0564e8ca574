#pragma once

#include "train/dataset/written_game.h"

namespace starhop {

// The games of PGN text, one at a time. Comments and variations are left out, and the moves stay as they were written.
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
  void read_tags(Game& game);
  void read_moves(Game& game);
  void skip_comment(Game& game);
  std::string_view take_line();

  std::string_view text_;
};

std::string pgn_text(const GameRecord& game, const MoveTexts& texts, bool second_side_starts);

}  // namespace starhop
