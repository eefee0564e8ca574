#pragma once

#include "core/xiangqi/algebraic.h"
#include "search/move_marks.h"
#include "train/selfplay/replay_game.h"

namespace starhop {

inline constexpr const char* kUnknownPlayer = "unknown";

struct MoveTexts {
  std::vector<std::string> moves;
  std::vector<std::vector<std::string>> candidates;
  std::vector<std::string> marks;  // if the game is annotated
};

// A game as it was read from text, with the defaults of GameRecord where the text says nothing.
struct WrittenGame {
  GameRecord record;
  MoveTexts texts;
  std::string game;
  int seats = 0;
  bool has_index = false;
  // A record of play between people: it may end as its outcome says, or go on, whatever the rules would have ruled.
  bool is_informal = false;
  bool has_usual_ranks = false;  // an informal record may otherwise count them from 1
  std::vector<std::string> unknown_keys;
};

// Of an annotated game: the score of that move, or kNoScore.
inline Score score_of_move_played(const GameRecord& game, size_t number) {
  if (game.candidate_moves.empty()) return kNoScore;
  const size_t place =
      std::ranges::find(game.candidate_moves[number], game.moves[number]) - game.candidate_moves[number].begin();
  return place < game.candidate_scores[number].size() ? game.candidate_scores[number][place] : kNoScore;
}

inline bool is_annotated(const GameRecord& game) { return game.tag(kAnnotatorTag) && !game.candidate_moves.empty(); }

// Checks the game, and writes its moves out.
template <Game G>
MoveTexts move_texts(const GameRecord& game, int notation) {
  MoveTexts texts;
  replay_game<G>(game, [&](size_t number, const G& before, G::Move move, const G& /*after*/) {
    texts.moves.push_back(move_text_in(notation, before, move));
    if (game.candidate_moves.empty()) return;
    if (is_annotated(game))
      texts.marks.emplace_back(mark_of<G>(game.values[number], score_of_move_played(game, number)));
    auto& candidates = texts.candidates.emplace_back();
    for (const MoveCode code : game.candidate_moves[number])
      candidates.push_back(move_text_in(notation, before, before.decode(code)));
  });
  return texts;
}

// The rules give the ending if they agree with the record.
template <Game G>
void settle_informal_ending(GameRecord& game, const PositionHistory<G>& history) {
  bool was_ruled_on = false;
  if constexpr (Duel<G>)
    for (size_t length = 1; length < history.length(); ++length)
      was_ruled_on |= G::judge_history(history.positions().first(length), 2).over();
  const Result last = history.result();
  const bool agrees =
      !was_ruled_on && (last.over() ? game.outcome.empty() || game.winner() == last.winner : game.outcome.empty());
  if (!agrees) game.ending = game.outcome.empty() ? Ending::kPlayedOn : Ending::kDeclared;
}

// Checks a game that has its start and its moves, and works out whatever else it lacks.
template <Game G>
void fill_in(GameRecord& game, int seats) {
  if (game.players.empty()) game.players.assign(seats, kUnknownPlayer);
  if (game.values.empty()) game.values.assign(game.moves.size(), kNull<int16_t>);
  const GameRecord found = play_through<G>(game, [](auto&&...) {});
  if (game.ending == Ending::kNone) game.ending = found.ending;
  if (game.outcome.empty()) game.outcome = found.outcome;
  if (game.decided_at == 0) game.decided_at = found.decided_at;
  if (game.finished_at.empty()) game.finished_at = found.finished_at;
  check_result(game, found);
}

// The same from text, in which only the moves are needed.
template <Game G>
GameRecord complete_game(WrittenGame written, typename G::Rules usual_rules, int usual_seats) {
  GameRecord& game = written.record;
  if (!written.game.empty()) in_context("game", [&] { parse_choice(written.game, {&G::kName, 1}); });
  const auto rules = game.rules.empty() ? usual_rules : in_context("rules", [&] { return parse_rules<G>(game.rules); });
  game.rules = G::kRuleNames[static_cast<int>(rules)];
  if (written.seats == 0 && !game.players.empty()) written.seats = static_cast<int>(game.players.size());
  const G start =
      game.start.empty() ? G::start(written.seats > 0 ? written.seats : usual_seats, rules) : start_of<G>(game);
  if (written.seats > 0 && written.seats != start.seats())
    throw InputError("it has {} seats or players, but its start has {} seats", written.seats, start.seats());
  game.start = start.text();
  if (game.start_ply == 0) game.start_ply = start.ply();
  if constexpr (std::same_as<G, Xiangqi>)
    if (written.is_informal && !written.has_usual_ranks) xiangqi::respell_algebraic(start, written.texts.moves);
  PositionHistory<G> history(start);

  const MoveTexts& texts = written.texts;
  if (!texts.candidates.empty() && texts.candidates.size() != texts.moves.size())
    throw InputError("candidate_moves has {} entries where {} are needed", texts.candidates.size(), texts.moves.size());
  check_move_count(texts.moves.size());
  game.candidate_moves.resize(texts.candidates.size());
  for (size_t number = 0; number < texts.moves.size(); ++number) {
    try {
      const G& position = history.position();
      if (!texts.candidates.empty())
        for (const std::string& text : texts.candidates[number])
          game.candidate_moves[number].push_back(position.encode(position.parse_move(text)));
      const auto move = position.parse_move(texts.moves[number]);
      game.moves.push_back(position.encode(move));
      history.play(move);
    } catch (const InputError& error) {
      if (!written.is_informal) throw InputError("move {}: {}", number + 1, error.what());
      throw InputError("move {}: {}", history.position().ply() / start.seats() + 1, error.what());
    }
  }
  if (written.is_informal) settle_informal_ending(game, history);
  fill_in<G>(game, start.seats());
  return game;
}

}  // namespace starhop
