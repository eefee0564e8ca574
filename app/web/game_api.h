#pragma once

#include <mutex>
#include <nlohmann/json.hpp>
#include <random>

#include "app/web/pasted_game.h"
#include "app/web/player_cache.h"
#include "search/analysis.h"
#include "search/move_marks.h"
#include "train/arena/make_entrant.h"

namespace starhop {

// Answers the page's questions about one kind of game (docs/play.md). Each request carries its whole game, so the
// server need remember nothing of any tab. Any thread may call it.
template <Game G>
class GameApi {
 public:
  using Json = nlohmann::json;

  // The players must outlive this.
  explicit GameApi(std::span<const PlayerSpec> players) : players_(players) {}

  // An entry for each set of rules.
  Json describe() const {
    Json description;
    for (const std::string_view name : G::kRuleNames) {
      Json& rules = description.emplace_back(Json{{"name", name}, {"seats", G::seat_counts(parse_rules<G>(name))}});
      for (const int seats : G::seat_counts(parse_rules<G>(name))) {
        const G start = G::start(seats, parse_rules<G>(name));
        rules["homes"][std::to_string(seats)] = homes_in(start);
        for (const PlayerSpec& player : players_)
          if (player.plays(layout_of(start))) rules["players"][std::to_string(seats)].push_back(player.name);
      }
    }
    return description;
  }

  // The game as the page keeps it.
  static Json story_of(const GameRecord& game) {
    const Json outcome = game.winner() != kNoSeat || game.is_drawn() ? Json(game.outcome) : Json();
    std::vector<std::string> moves = move_texts<G>(game, 0).moves;
    moves.resize(game.decided_at);
    return {{"game", G::kName},      {"rules", game.rules},   {"seats", game.seats()},
            {"start", game.start},   {"ply", game.start_ply}, {"moves", moves},
            {"names", game.players}, {"outcome", outcome},    {"ending", name_of(game.ending)}};
  }

  Json answer(std::string_view question, const Json& request) {
    static constexpr std::array<std::string_view, 6> kQuestions = {"view",   "move", "analysis",
                                                                   "review", "save", "load"};
    question = kQuestions[parse_choice(question, kQuestions)];
    GameState state(request);
    if (question == "view") return view(state);
    if (question == "save") return save(state, request.at("names"));
    if (question == "load") return story_of(read_pasted_game(request.at("text").get<std::string>(), state.start()));
    if (question == "review") return review(state, request);
    if (state.result().over()) throw InputError("the game is over");
    return question == "move" ? move(state, request) : analysis(state);
  }

 private:
  static constexpr size_t kMostMoves = 4000;
  static constexpr double kLongestThought = 5000;

  struct GameState {
    PositionHistory<G> history;
    std::vector<typename G::Move> moves;

    explicit GameState(const Json& request) : history(start_in(request)) {
      const auto texts = request.at("moves").get<std::vector<std::string>>();
      if (texts.size() > kMostMoves) throw InputError("a game may have at most {} moves here", kMostMoves);
      for (const std::string& text : texts) {
        // An imported duel may have gone on past a ruling.
        if (!Duel<G> && history.result().over()) throw InputError("the game is over before {}", quote(text));
        history.play(moves.emplace_back(history.position().parse_move(text)));
      }
    }

    static G start_in(const Json& request) {
      const auto rules = parse_rules<G>(request.at("rules").get<std::string>());
      const auto number = [&](const char* key, int most) {
        return in_context(key, [&] { return parse_number(request.value(key, Json(0)).dump(), 0, most); });
      };
      const std::string start = request.value("start", "");
      return start.empty() ? G::start(number("seats", kMaxSeats), rules)
                           : G::parse(start, rules, number("ply", kLatestStartPly));
    }

    const G& start() const { return history.positions()[0]; }

    Result result() const { return history.result_by(G::kRoundLimit); }
  };

  static Json move_json(const G& position, G::Move move) {
    Json json = {{"seat", position.to_move()},
                 {"ply", position.ply()},
                 {"from", position.encode(move) / 256},
                 {"to", position.encode(move) % 256}};
    for (size_t i = 0; i < G::kNotationNames.size(); ++i) json["texts"].push_back(move_text_in(i, position, move));
    return json;
  }

  static std::vector<int> homes_in(const G& position) {
    std::vector<int> homes;
    if constexpr (requires { position.home(0); })
      for (int seat = 0; seat < position.seats(); ++seat) homes.push_back(position.home(seat));
    return homes;
  }

  static Json view(const GameState& state) {
    const G& position = state.history.position();
    const Result result = state.result();
    Json view = {{"position", position.text()}, {"toMove", position.to_move()},
                 {"legal", Json::array()},      {"played", Json::array()},
                 {"winner", result.winner},     {"ending", name_of(result.ending)},
                 {"homes", homes_in(position)}, {"check", false}};
    typename G::MoveList legal;
    if (!result.over()) position.legal_moves(legal);
    for (const auto move : legal) view["legal"].push_back(move_json(position, move));
    for (size_t i = 0; i < state.moves.size(); ++i)
      view["played"].push_back(move_json(state.history.positions()[i], state.moves[i]));
    if constexpr (Duel<G>) view["check"] = position.in_check();
    return view;
  }

  static Json save(const GameState& state, const Json& names) {
    WrittenGame written{{.rules = std::string(rules_name(state.start())),
                         .start = state.start().text(),
                         .start_ply = state.start().ply(),
                         .players = names.get<std::vector<std::string>>()}};
    written.is_informal = Duel<G>;
    written.has_usual_ranks = true;
    for (size_t i = 0; i < state.moves.size(); ++i)
      written.texts.moves.push_back(state.history.positions()[i].move_text(state.moves[i]));
    const GameRecord game = complete_game<G>(written, state.start().rules(), state.start().seats());
    if (GameTraits<G>::kPgn)
      return {{"extension", "pgn"}, {"text", pgn_text(game, written.texts, state.start().to_move() != 0)}};
    return {{"extension", "jsonl"}, {"text", json_line(G::kName, game, written.texts)}};
  }

  Json move(GameState& state, const Json& request) {
    const Entrant<G>& chosen = entrant(request.at("player").get<std::string>(), state);
    Limits limits = chosen.limits;
    const double asked =
        in_context("movetime", [&] { return parse_number(request.at("movetime").dump(), 1.0, kLongestThought); });
    limits.movetime = !limits.any()         ? asked
                      : limits.movetime > 0 ? std::min(limits.movetime, kLongestThought)
                                            : kLongestThought;
    Rng rng(std::random_device{}());
    std::unique_ptr<Player<G>> player = idle_players_.take(chosen, state.history.positions());
    const auto best = player->choose(state.history, limits, rng).move();
    idle_players_.put_back(chosen, state.history.positions(), std::move(player));
    return move_json(state.history.position(), best);
  }

  // As `starhop analyze --player best,nodes=300000` gives it, with each line's moves as the page draws them.
  Json analysis(GameState& state) {
    const Entrant<G>& best = analyst(state);
    Rng rng(1);
    const Analysis<G> found = analyse(*best.make(), state.history, {.nodes = 300'000, .lines = 3}, rng);
    Json json = analysis_json(found, state.history);
    for (size_t i = 0; i < found.lines.size(); ++i) {
      for (G position = state.history.position(); const auto move : found.lines[i].pv) {
        json["moves"][i]["line"].push_back(move_json(position, move));
        position.play(move);
      }
    }
    return json;
  }

  // A quick look at some positions of the game, from number `from` on: each seat's value, and how good the move was.
  Json review(const GameState& state, const Json& request) {
    constexpr size_t kMostPositions = 30;
    const Limits limits{.nodes = Duel<G> ? 8000 : 30'000};
    const auto positions = state.history.positions();
    const size_t first =
        in_context("from", [&] { return parse_number<size_t>(request.at("from").dump(), 0, state.moves.size()); });
    const auto player = analyst(state).make();

    Json rows;
    for (size_t number = first; number < std::min(first + kMostPositions, positions.size()); ++number) {
      PositionHistory<G> history(std::ranges::to<std::vector>(positions.first(number + 1)));
      const bool has_move = number < state.moves.size();
      Json& row = rows.emplace_back();
      if (const Result result = history.result(); result.over() && !has_move) {
        for (int seat = 0; seat < positions[0].seats(); ++seat)
          row["values"].push_back(value_json(score_of(result, seat, 0)));
        break;
      }

      Rng rng(1);
      player->new_game();
      Analysis<G> found = analyse(*player, history, limits, rng);
      for (const Score value : found.values) row["values"].push_back(value_json(value));
      if (!has_move) break;
      add_line_of(state.moves[number], found, *player, history, limits, rng);
      row["mark"] = mark_of<G>(found.score(), found.lines.back().score);
      row["better"] = move_json(positions[number], found.lines[0].pv[0]);
    }
    return rows;
  }

  // A solution if one is on offer. No network ships for the boards that can be solved.
  const Entrant<G>& analyst(const GameState& state) {
    for (const PlayerSpec& player : players_)
      if (player.is_solution() && player.plays(layout_of(state.start()))) return entrant_of(player, state);
    const PlayerSpec best = PlayerSpec::parse("best");
    return entrant_of(best.plays(layout_of(state.start())) ? best : PlayerSpec::parse(PlayerSpec::kHand), state);
  }

  // A request only ever picks from the list that the server was started with.
  const Entrant<G>& entrant(const std::string& name, const GameState& state) {
    const auto spec = std::ranges::find(players_, name, &PlayerSpec::name);
    if (spec == players_.end()) throw InputError("there is no player {}", quote(name));
    return entrant_of(*spec, state);
  }

  const Entrant<G>& entrant_of(const PlayerSpec& spec, const GameState& state) {
    const std::pair key(spec.name, &layout_of(state.start()));
    const std::scoped_lock lock(mutex_);
    if (!entrants_.contains(key))
      entrants_.emplace(key, make_entrant<G>(spec, state.start().seats(), state.start().rules()));
    return entrants_.at(key);
  }

  std::span<const PlayerSpec> players_;
  std::mutex mutex_;
  std::map<std::pair<std::string, const BoardLayout*>, Entrant<G>> entrants_;
  PlayerCache<G> idle_players_;
};

}  // namespace starhop
