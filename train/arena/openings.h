#pragma once

#include "core/game.h"
#include "core/position_history.h"
#include "core/support/line_reader.h"
#include "core/support/random.h"
#include "search/game_traits.h"
#include "train/dataset/game_files.h"

namespace starhop {

struct WrittenOpening {
  std::string position;  // empty for the start
  int ply = 0;
  std::vector<std::string> moves;

  // From a position's text, from EPD, or from a JSON object with `cells`, `player` and perhaps `ply`, as CCERL writes
  // them.
  static WrittenOpening parse(std::string_view line);
};

// Differs if the positions or their order do. Stored jobs hold it, so it cannot change.
template <Game G>
uint64_t fingerprint_of(const std::vector<G>& positions) {
  uint64_t hash = 0;
  for (const G& position : positions) hash = scramble(hash + position.hash() + position.ply());
  return hash;
}

// Calls take() for each line of a file, or for the last position of each game of a
// PGN file. Lines that begin with # are comments.
void for_each_opening(const Path& path, const std::function<void(const WrittenOpening&)>& take);

template <Game G>
std::vector<G> read_openings(const Path& path, typename G::Rules rules) {
  constexpr size_t kMostOpenings = 1'000'000;
  std::vector<G> openings;
  if (is_pgn_file(path) && !GameTraits<G>::kPgn)
    throw InputError("{}: games of {} are not written as PGN", path, G::kName);
  for_each_opening(path, [&](const WrittenOpening& written) {
    if (openings.size() == kMostOpenings) throw InputError("a file may hold at most {} openings", kMostOpenings);
    PositionHistory<G> history(written.position.empty() ? G::start(2, rules)
                                                        : G::parse(written.position, rules, written.ply));
    for (const std::string& move : written.moves) history.play(history.position().parse_move(move));
    // As a dataset will store it.
    const G& opening = openings.emplace_back(G::parse(history.position().text(), rules, history.position().ply()));
    if (G::judge({&opening, 1}).over() || opening.ply() >= G::kRoundLimit * opening.seats())
      throw InputError("the game is already over");
  });
  if (openings.empty()) throw InputError("{}: it holds no openings", path);
  return openings;
}

}  // namespace starhop
