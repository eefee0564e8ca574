#include "train/selfplay/game_record.h"

#include <xxhash.h>

#include "core/support/random.h"

namespace starhop {

int GameRecord::winner() const {
  const auto found = std::ranges::find(outcome, 1);
  return found == outcome.end() ? kNoSeat : static_cast<int>(found - outcome.begin());
}

bool GameRecord::is_drawn() const {
  return winner() == kNoSeat && ending != Ending::kUnfinished && ending != Ending::kPlayedOn && !is_forfeit();
}

bool GameRecord::note(Result result, size_t moves_played) {
  if (ending == Ending::kNone) {
    set_result(result);
    decided_at = static_cast<int32_t>(moves_played);
  }
  if (result.winner == kNoSeat) return false;
  finished_at[result.winner] = static_cast<int32_t>(moves_played);
  return std::ranges::contains(finished_at, kNull<int32_t>);
}

void GameRecord::set_result(Result result) {
  ending = result.ending;
  for (int seat = 0; seat < seats() && result.winner != kNoSeat; ++seat) outcome[seat] = seat == result.winner ? 1 : -1;
}

// With more than two seats nobody can be said to have won.
void GameRecord::set_forfeit(int seat, Ending cause) {
  ending = cause;
  std::ranges::fill(outcome, seats() == 2 ? 1 : 0);
  outcome[seat] = -1;
}

uint64_t GameRecord::fingerprint() const {
  uint64_t hash = XXH3_64bits(rules.data(), rules.size());
  hash = XXH3_64bits_withSeed(start.data(), start.size(), hash);
  return XXH3_64bits_withSeed(moves.data(), moves.size() * sizeof(MoveCode), hash);
}

std::optional<std::string_view> GameRecord::tag(std::string_view name) const {
  for (const std::string_view text : tags)
    if (text.starts_with(name) && text.substr(name.size()).starts_with('=')) return text.substr(name.size() + 1);
  return std::nullopt;
}

// The positions of one game have one index.
bool GameRecord::is_held_out(double fraction) const {
  return Rng(is_lone_position() ? index : fingerprint()).unit() < fraction;
}

}  // namespace starhop
