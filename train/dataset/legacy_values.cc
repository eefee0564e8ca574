#include "train/dataset/legacy_values.h"

#include "search/games.h"
#include "search/score.h"
#include "train/dataset/written_game.h"

namespace starhop {
namespace {

// A player's name is its PLAYER argument, unless it was given another. The last of repeated options counts.
std::string_view search_named_in(std::string_view player) {
  std::string_view search;
  for (const std::string_view option : split(player.substr(std::min(player.find(','), player.size())), ",")) {
    const auto words = split(option, "= \t'\"");
    if (words.size() >= 2 && equal_ignoring_case(words[0], "search")) search = words[1];
  }
  return search;
}

template <Game G>
bool had_sound_search(std::string_view player, int seats) {
  const auto is = [search = search_named_in(player)](std::string_view name) {
    return equal_ignoring_case(search, name);
  };
  if (Duel<G>) return !is("mcts") && !is("sampled");
  return is("greedy") || (seats <= 3 && (is("alpha-beta") || is("paranoid") || is("best-reply") || is("maxn")));
}

template <Game G>
void drop_unsound_values(GameRecord& game) {
  std::vector<Score> largest;  // by seat: the size of the largest value that is kept
  for (const std::string& player : game.players) {
    const Score sound = Duel<G> ? kLargestEstimate : INT16_MAX;  // a duel's mates could be false
    largest.push_back(player == kUnknownPlayer ? INT16_MAX : had_sound_search<G>(player, game.seats()) ? sound : -1);
  }
  const auto drop = [&](int16_t& value, int seat) {
    if (std::abs(value) > largest[seat]) value = kNoScore;
  };
  // Replaying is slow, and is needed only to learn whose each move was.
  if (!largest.empty() && std::ranges::min(largest) == std::ranges::max(largest)) {
    for (int16_t& value : game.values) drop(value, 0);
  } else {
    replay_game<G>(game,
                   [&](size_t number, const G& before, auto&&...) { drop(game.values[number], before.to_move()); });
  }
}

}  // namespace

void drop_unsound_values(GameRecord& game, std::string_view game_name) {
  if (game.legacy_values) Games::with(game_name, [&]<Game G>() { drop_unsound_values<G>(game); });
}

}  // namespace starhop
