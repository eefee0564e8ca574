#pragma once

#include "search/games.h"
#include "train/dataset/json_game.h"
#include "train/dataset/pgn.h"
#include "train/dataset/record_formats.h"

namespace starhop {

// From a position, a line of JSON, PGN, or moves from the start. Of several games it takes the first. What the text
// does not say is as in `current`.
template <Game G>
GameRecord read_pasted_game(std::string_view text, const G& current) {
  text = trim(text.substr(text.starts_with("\ufeff") ? 3 : 0));
  if (text.empty()) throw InputError("there is nothing to load");
  constexpr size_t kLongerThanAnyMove = 18;
  const std::string_view first_word = split(text)[0];
  const bool is_position = first_word.size() > kLongerThanAnyMove &&
                           first_word.find_first_of("-[{") > kLongerThanAnyMove && (first_word[0] & 0x80) == 0;
  WrittenGame written;
  if (text.starts_with("{\"") || text.starts_with("{ \"")) {
    written = parse_json_game(text.substr(0, text.find('\n')));
  } else if (is_position) {
    written.record.start = text;
    written.is_informal = Duel<G>;
  } else if (GameTraits<G>::kPgn) {
    const std::string pgn = as_pgn(std::string(text));
    auto game = PgnReader(pgn).next();
    if (!game || !game->fault.empty()) throw InputError("{}", game ? game->fault : "it holds no game");
    written = std::move(game->written);
  } else {
    for (const std::string_view move : split(text)) written.texts.moves.emplace_back(move);
  }
  return complete_game<G>(std::move(written), current.rules(), current.seats());
}

}  // namespace starhop
