#pragma once

#include "core/game.h"
#include "core/support/line_reader.h"
#include "core/support/random.h"

namespace starhop {

struct WrittenOpening {
  std::string position;
  int ply = 0;

  // From a position's text, or from a JSON object with `cells`, `player` and perhaps `ply`, as CCERL writes them.
  static WrittenOpening parse(std::string_view line);
};

// Differs if the positions or their order do. Stored jobs hold it, so it cannot change.
template <Game G>
uint64_t fingerprint_of(const std::vector<G>& positions) {
  uint64_t hash = 0;
  for (const G& position : positions) hash = scramble(hash + position.hash() + position.ply());
  return hash;
}

// A position a line. Lines that begin with # are comments.
template <Game G>
std::vector<G> read_openings(const Path& path, typename G::Rules rules) {
  constexpr size_t kMostOpenings = 1'000'000;
  std::vector<G> openings;
  LineReader reader(path);
  while (const auto line = reader.next()) {
    if (line->starts_with('#')) continue;
    in_context(reader.place(), [&] {
      if (openings.size() == kMostOpenings) throw InputError("a file may hold at most {} openings", kMostOpenings);
      const WrittenOpening written = WrittenOpening::parse(*line);
      const G& opening = openings.emplace_back(G::parse(written.position, rules, written.ply));
      if (G::judge({&opening, 1}).over() || opening.ply() >= G::kRoundLimit * opening.seats())
        throw InputError("the game is already over");
    });
  }
  if (openings.empty()) throw InputError("{}: it holds no openings", path);
  return openings;
}

}  // namespace starhop
