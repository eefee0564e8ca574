// A game as one line of JSON: the dataset's columns, with the moves written out.
#pragma once

#include "train/selfplay/replay_game.h"

namespace starhop {

struct MoveTexts {
  std::vector<std::string> moves;
  std::vector<std::vector<std::string>> candidates;
};

// A line as it was read, with the defaults of GameRecord where it says nothing.
struct WrittenGame {
  GameRecord record;
  MoveTexts texts;
  std::string game;
  int seats = 0;
  bool has_index = false;
  std::vector<std::string> unknown_keys;

  static WrittenGame parse(std::string_view line);
};

std::string json_line(std::string_view game, const GameRecord& record, const MoveTexts& texts);

template <Game G>
std::string to_json_line(const GameRecord& game) {
  MoveTexts texts;
  replay_game<G>(game, [&](size_t number, const G& before, G::Move move, const G& /*after*/) {
    texts.moves.push_back(before.move_text(move));
    if (game.candidate_moves.empty()) return;
    auto& candidates = texts.candidates.emplace_back();
    for (const MoveCode code : game.candidate_moves[number])
      candidates.push_back(before.move_text(before.decode(code)));
  });
  return json_line(G::kName, game, texts);
}

// Checks the game, and works out whatever was not written down. Only the moves are needed.
template <Game G>
GameRecord complete_game(WrittenGame written, typename G::Rules usual_rules, int usual_seats) {
  GameRecord& game = written.record;
  if (!written.game.empty()) in_context("game", [&] { parse_choice(written.game, {&G::kName, 1}); });
  const auto rules = game.rules.empty() ? usual_rules : in_context("rules", [&] { return parse_rules<G>(game.rules); });
  game.rules = G::kRuleNames[static_cast<int>(rules)];
  if (written.seats == 0 && !game.players.empty()) written.seats = static_cast<int>(game.players.size());
  G position =
      game.start.empty() ? G::start(written.seats > 0 ? written.seats : usual_seats, rules) : start_of<G>(game);
  if (written.seats > 0 && written.seats != position.seats())
    throw InputError("it has {} seats or players, but its start has {} seats", written.seats, position.seats());
  game.start = position.text();

  const MoveTexts& texts = written.texts;
  if (!texts.candidates.empty() && texts.candidates.size() != texts.moves.size())
    throw InputError("candidate_moves has {} entries where {} are needed", texts.candidates.size(), texts.moves.size());
  game.candidate_moves.resize(texts.candidates.size());
  for (size_t number = 0; number < texts.moves.size(); ++number) {
    try {
      if (!texts.candidates.empty())
        for (const std::string& text : texts.candidates[number])
          game.candidate_moves[number].push_back(G::encode(position.parse_move(text)));
      const auto move = position.parse_move(texts.moves[number]);
      game.moves.push_back(G::encode(move));
      position.play(move);
    } catch (const InputError& error) {
      throw InputError("move {}: {}", number + 1, error.what());
    }
  }
  if (game.players.empty()) game.players.assign(position.seats(), "unknown");
  if (game.values.empty()) game.values.assign(game.moves.size(), kNull<int16_t>);

  const GameRecord found = play_through<G>(game, [](auto&&...) {});
  if (game.ending == Ending::kNone) game.ending = found.ending;
  if (game.outcome.empty()) game.outcome = found.outcome;
  if (game.decided_at == 0) game.decided_at = found.decided_at;
  if (game.finished_at.empty()) game.finished_at = found.finished_at;
  check_result(game, found);
  return game;
}

}  // namespace starhop
