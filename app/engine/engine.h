#pragma once

#include <istream>
#include <thread>

#include "app/engine/go_command.h"
#include "app/engine/search_reports.h"
#include "search/games.h"
#include "search/players/registry.h"
#include "train/config/job_config.h"

namespace starhop {

// What every protocol needs (docs/engine.md). A search has a thread of its own, and only `stop`, `ponderhit`, `isready`
// and `quit` are handled while it runs: every other command waits for it, so nothing else is shared.
template <Game G>
class Engine {
 public:
  Engine(const JobConfig& job, const std::string& player)
      : rules_(parse_rules<G>(job.rules)), seats_(job.only_seats()), rng_(job.seed) {
    load(PlayerSpec::parse(player));
    history_.emplace(G::start(seats_, rules_));
  }
  virtual ~Engine() = default;

  void serve(std::istream& input) {
    constexpr size_t kLongestLine = 65'536;
    std::vector<char> text(kLongestLine);
    while (!quitting_) {
      if (input.getline(text.data(), kLongestLine)) {
        handle(split(text.data()));
        continue;
      }
      if (input.eof() || input.bad()) break;
      input.clear();
      input.ignore(std::numeric_limits<std::streamsize>::max(), '\n');
      await_search();
      history_.reset();
      say(fmt::format("info string error: a line must be shorter than {} bytes", kLongestLine));
    }
    await_search();
    if (quitting_) take_leave();
  }

 protected:
  using Words = std::span<const std::string_view>;

  // Returns whether it knows the command, and throws InputError if the rest is wrong.
  virtual bool respond(std::string_view command, Words words) = 0;
  virtual std::string_view command_names() const = 0;
  virtual std::string score_text(Score score) const { return fmt::format("cp {}", score * 100 / kScoreUnit); }
  // The answer to a command that failed, for which someone is waiting.
  virtual std::string empty_answer(std::string_view command) const = 0;
  virtual void take_leave() const {}

  static void say(const std::string& line) { write(line + "\n"); }

  // Every number of seats is made ready now, so that no move pays for loading.
  void load(const PlayerSpec& spec) {
    if (spec.is_engine()) throw InputError("an engine's player cannot be another engine");
    spec.require_no_clock();
    decltype(players_) players;
    const auto layout = [&](int seats) -> auto& { return layout_of(G::start(seats, rules_)); };
    const std::span<const int> seat_counts = G::seat_counts(rules_);
    for (const int seats : seat_counts)
      if (spec.plays(layout(seats))) players[seats] = PlayerRegistry<G>::get().make(spec, layout(seats)).make();
    if (players == decltype(players_){}) PlayerRegistry<G>::get().make(spec, layout(seat_counts[0]));  // says why
    spec_ = spec;
    players_ = std::move(players);
  }

  // For new rules. If the player cannot play them, there is none until another is loaded.
  void reload() {
    players_ = {};
    load(spec_);
  }

  void new_game() {
    for (const auto& player : players_)
      if (player) player->new_game();
  }

  // The name and the value in `name NAME value VALUE`. Either may be several words.
  static std::pair<std::string, std::string> parse_option(Words words) {
    const auto value = std::ranges::find(words, "value");
    if (value - words.begin() < 2 || words.end() - value < 2 || words[0] != "name")
      throw InputError("write name NAME value VALUE");
    return {fmt::to_string(fmt::join(words.begin() + 1, value, " ")), {value[1].begin(), words.back().end()}};
  }

  static constexpr int kMostLines = 128;

  // Splits the words of `position` into the start and the moves.
  static std::pair<Words, Words> split_at_moves(Words words) {
    const size_t end = std::ranges::find(words, "moves") - words.begin();
    return {words.first(end), words.subspan(std::min(end + 1, words.size()))};
  }

  // Whoever runs the game rules on repetitions, so only a position with no moves is the end.
  static bool is_over(const PositionHistory<G>& history) {
    return Duel<G> ? history.position().count_moves() == 0 : history.result().winner != kNoSeat;
  }

  void set_history(PositionHistory<G> history, Words moves) {
    for (const std::string_view move : moves) {
      if (is_over(history)) throw InputError("the game is over before {}", quote(move));
      history.play(history.position().parse_move(move));
    }
    history_ = std::move(history);
  }

  Player<G>& player() {
    if (!history_) throw InputError("there is no position");
    if (is_over(*history_)) throw InputError("the game is over");
    const int seats = history_->position().seats();
    if (!players_[seats])
      throw InputError("player {} cannot play {} seats under these rules", quote(spec_.name), seats);
    return *players_[seats];
  }

  // A clock's times are in units of so many milliseconds.
  void go(Words words, double clock_unit = 1) {
    const Stopwatch stopwatch;
    Player<G>& searcher = player();
    GoCommand command = GoCommand::parse(words, {history_->position().to_move(), spec_.limits, clock_unit, overhead_});
    command.limits.stop = &stop_;
    excluded_ = excluded_moves(command.search_moves);
    command.limits.banned = excluded_;
    command.limits.lines = lines_;
    command.limits.wants_pv = true;
    command.limits.pondering = &pondering_;
    stop_ = false;
    infinite_ = command.infinite;
    pondering_ = command.ponder || command.infinite;

    const auto search = [this, &searcher, command, stopwatch] {
      const G position = history_->position();
      const auto info = [&](const SearchResult<G>& result) {
        return info_lines(position, result, lines_, stopwatch.seconds(),
                          [&](Score score) { return score_text(score); });
      };
      if (!is_brief(command)) searcher.on_progress = [&](const SearchResult<G>& result) { write(info(result)); };
      const SearchResult<G>& result = searcher.choose(*history_, command.limits, rng_);
      searcher.on_progress = {};
      pondering_.wait(true);
      say((result.scored ? info(result) : "") + best_move_line(position, result));
    };
    if (is_brief(command)) return search();
    search_ = std::thread(search);
  }

  G::Rules rules_;
  int seats_;  // of `startpos`
  Rng rng_;
  PlayerSpec spec_;
  double overhead_ = GameClock::kUsualOverhead;
  int lines_ = 1;
  bool may_ponder_ = false;
  // After an error there is no position, so a move for the one before is never given as the answer.
  std::optional<PositionHistory<G>> history_;
  std::vector<MoveCode> banned_;  // until the next position

 private:
  static constexpr std::array<std::string_view, 4> kPositionWords = {"fen", "startpos", "cells", "moves"};

  void handle(Words words) {
    if (words.empty()) return;
    std::string command(words[0]);
    for (char& letter : command) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    if (command == "isready") return say("readyok");
    quitting_ = command == "quit";
    if (quitting_ || command == "stop") return stop();
    // The time spent pondering counts as thought, so the answer may be due at once.
    if (command == "ponderhit") return infinite_ ? stop() : end_pondering();
    await_search();
    try {
      // Some GUIs leave out the word `position`, and UCI says to pass over a word that is not known.
      const bool is_known = respond(command, words.subspan(1));
      const auto start = std::ranges::find_first_of(words, kPositionWords);
      if (!is_known && start == words.end()) throw InputError("the commands are {}", command_names());
      if (!is_known) respond("position", {start, words.end()});
    } catch (const InputError& error) {
      say(fmt::format("info string error: {}: {}", quote(words[0]), error.what()));
      if (const std::string answer = empty_answer(command); !answer.empty()) say(answer);
    }
  }

  std::vector<MoveCode> excluded_moves(Words search_moves) const {
    if (search_moves.empty()) return banned_;
    const G& position = history_->position();
    typename G::MoveList moves;
    position.legal_moves(moves);
    std::vector<MoveCode> excluded;
    for (const auto move : moves) excluded.push_back(position.encode(move));
    for (const std::string_view move : search_moves) std::erase(excluded, position.encode(position.parse_move(move)));
    excluded.insert(excluded.end(), banned_.begin(), banned_.end());
    return excluded;
  }

  // Over before anyone could stop it or read its progress, and too short to spare the time for a thread.
  static bool is_brief(const GoCommand& go) { return go.limits.movetime > 0 && go.limits.movetime <= 10 && !go.ponder; }

  static void write(const std::string& text) {
    std::fputs(text.c_str(), stdout);
    std::fflush(stdout);
  }

  std::string best_move_line(G position, const SearchResult<G>& result) const {
    const std::string line = "bestmove " + position.move_text(result.move());
    position.play(result.move());
    return may_ponder_ && !result.pv.empty() ? line + " ponder " + position.move_text(result.pv[0]) : line;
  }

  void end_pondering() {
    pondering_ = false;
    pondering_.notify_all();
  }

  void stop() {
    stop_ = true;
    end_pondering();
  }

  void await_search() {
    if (pondering_) stop();
    if (search_.joinable()) search_.join();
  }

  std::array<std::unique_ptr<Player<G>>, kMaxSeats + 1> players_;  // by number of seats
  std::vector<MoveCode> excluded_;                                 // from the running search
  std::thread search_;
  std::atomic<bool> stop_ = false;
  std::atomic<bool> pondering_ = false;  // the answer must wait
  bool infinite_ = false;
  bool quitting_ = false;
};

}  // namespace starhop
