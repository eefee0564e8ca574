#pragma once

#include <istream>
#include <thread>

#include "app/engine/go_command.h"
#include "app/engine/search_reports.h"
#include "train/arena/make_entrant.h"
#include "train/config/job_config.h"

namespace starhop {

// Speaks CCP (docs/engine.md). A search has a thread of its own, and only `stop`, `isready` and `quit` are handled
// while it runs: every other command waits for it, so nothing else is shared.
template <Game G>
class CcpEngine {
 public:
  CcpEngine(const JobConfig& job, const std::string& player)
      : rules_(parse_rules<G>(job.rules)), seats_(job.only_seats()), rng_(job.seed) {
    load(player);
    line_.emplace(G::start(seats_, rules_));
  }

  void serve(std::istream& input) {
    constexpr size_t kLongestLine = 65'536;
    std::vector<char> line(kLongestLine);
    while (!quitting_) {
      if (input.getline(line.data(), kLongestLine)) {
        respond(split(line.data()));
        continue;
      }
      if (input.eof() || input.bad()) break;
      input.clear();
      input.ignore(std::numeric_limits<std::streamsize>::max(), '\n');
      await_search();
      line_.reset();
      say(fmt::format("info string error: a line must be shorter than {} bytes", kLongestLine));
    }
    await_search();
  }

 private:
  using Words = std::span<const std::string_view>;

  static void say(const std::string& line) {
    std::fputs((line + "\n").c_str(), stdout);
    std::fflush(stdout);
  }

  void respond(Words words) {
    if (words.empty()) return;
    const auto is = [&](std::string_view command) { return equal_ignoring_case(words[0], command); };
    if (is("isready")) return say("readyok");
    quitting_ = is("quit");
    if (is("stop") || is("quit")) return stop();
    await_search();
    try {
      if (is("ccp")) return greet();
      if (is("setoption")) return set_option(words.subspan(1));
      if (is("position")) return set_position(words.subspan(1));
      if (is("go")) return go(words.subspan(1));
      if (is("analyze")) return analyze(words.subspan(1));
      throw InputError("the commands are ccp, isready, setoption, position, go, stop, analyze and quit");
    } catch (const InputError& error) {
      say(fmt::format("info string error: {}: {}", quote(words[0]), error.what()));
      // Whoever asked is waiting for an answer.
      if (is("go")) say("bestmove none");
      if (is("analyze")) say(R"(analysis {"value":0,"moves":[]})");
    }
  }

  void greet() const {
    say(fmt::format("id name Starhop {}", STARHOP_VERSION));
    say(fmt::format("option name Rules type combo default {} var {}", G::kRuleNames[static_cast<int>(rules_)],
                    fmt::join(G::kRuleNames, " var ")));
    say(fmt::format("option name Seats type spin default {} min 2 max {}", seats_, kMaxSeats));
    say(fmt::format("option name Player type string default {}", spec_.name));
    say("ccpok");
  }

  // Every number of seats is made ready now, so that no move pays for loading.
  void load(const std::string& text) {
    const PlayerSpec spec = PlayerSpec::parse(text);
    if (spec.kind == PlayerSpec::Kind::kEngine) throw InputError("an engine's player cannot be another engine");
    decltype(players_) players;
    for (const int seats : G::seat_counts(typename G::Rules{}))
      if (spec.plays(G::kName, seats)) players[seats] = make_entrant<G>(spec, seats).make();
    if (players == decltype(players_){}) make_entrant<G>(spec, seats_);  // says why
    spec_ = spec;
    players_ = std::move(players);
  }

  void set_option(Words words) {
    static constexpr std::array<std::string_view, 3> kOptions = {"Rules", "Seats", "Player"};
    if (words.size() < 4 || words[0] != "name" || words[2] != "value") throw InputError("write name NAME value VALUE");
    const std::string value(words[3].begin(), words.back().end());
    const std::string_view option = kOptions[parse_choice(words[1], kOptions)];
    if (option == "Player") return load(value);
    if (option == "Seats") {
      seats_ = G::start(parse_number(value, 2, kMaxSeats), rules_).seats();
      return;
    }
    rules_ = parse_rules<G>(value);
    for (const auto& player : players_)
      if (player) player->new_game();
    if (const auto old = std::exchange(line_, std::nullopt))
      line_.emplace(G::parse(old->position().text(), rules_, old->position().ply()));
  }

  // After an error there is no position, so a move for the one before is never given as the answer.
  void set_position(Words words) {
    std::optional<Line<G>> earlier = std::exchange(line_, std::nullopt);
    const size_t end = std::ranges::find(words, "moves") - words.begin();
    Line<G> line(parse_start(words.first(end)));
    if (earlier && continues(*earlier, line.position())) line = std::move(*earlier);
    for (const std::string_view move : words.subspan(std::min(end + 1, words.size()))) {
      if (line.result().winner != kNoSeat) throw InputError("the game is over before {}", quote(move));
      line.play(line.position().parse_move(move));
    }
    line_ = std::move(line);
  }

  G parse_start(Words words) const {
    if (words.size() == 1 && words[0] == "startpos") return G::start(seats_, rules_);
    const bool has_ply = words.size() == 6 && words[4] == "ply";
    if ((words.size() != 4 && !has_ply) || words[0] != "cells" || words[2] != "player")
      throw InputError("write startpos, or cells CELLS player SEAT ply N");
    return G::parse(fmt::format("{} {}", words[1], words[3]), rules_,
                    has_ply ? parse_number(words[5], 0, kLatestStartPly) : 0);
  }

  // The protocol sends no history, but repetitions can draw. With two seats the missing move is easy to find.
  bool continues(Line<G>& line, const G& next) {
    const auto answer = std::exchange(last_answer_, std::nullopt);
    if (!answer || next.seats() != 2 || next.ply() != line.position().ply() + 2 ||
        answer->hash != line.position().hash())
      return false;
    line.play(answer->move);
    typename G::MoveList replies;
    line.position().legal_moves(replies);
    return std::ranges::any_of(replies, [&](auto reply) {
      line.play(reply);
      if (line.position().hash() == next.hash()) return true;
      line.undo();
      return false;
    });
  }

  Player<G>& player() {
    if (!line_) throw InputError("there is no position");
    if (line_->result().winner != kNoSeat) throw InputError("the game is over");
    const int seats = line_->position().seats();
    if (!players_[seats]) throw InputError("player {} cannot play {} seats", quote(spec_.name), seats);
    return *players_[seats];
  }

  void go(Words words) {
    const Stopwatch stopwatch;
    Player<G>& searcher = player();
    GoCommand command = GoCommand::parse(words, line_->position().to_move(), spec_.limits);
    command.limits.stop = &stop_;
    stop_ = false;
    infinite_ = command.infinite;
    const auto search = [this, &searcher, command, stopwatch] {
      const G position = line_->position();
      searcher.on_progress = [&](const Verdict<G>& verdict) {
        if (!is_brief(command.limits)) say(info_line(position, verdict, stopwatch.seconds()));
      };
      const Verdict<G>& verdict = searcher.choose(*line_, command.limits, rng_);
      searcher.on_progress = {};
      if (command.infinite) stop_.wait(false);
      last_answer_ = {position.hash(), verdict.move()};
      say(fmt::format("{}bestmove {}", verdict.scored ? info_line(position, verdict, stopwatch.seconds()) + "\n" : "",
                      position.move_text(verdict.move())));
    };
    if (is_brief(command.limits)) return search();
    search_ = std::thread(search);
  }

  // Over before anyone could stop it or read its progress, and too short to spare the time for a thread.
  static bool is_brief(const Limits& limits) { return limits.movetime > 0 && limits.movetime <= 10; }

  void analyze(Words words) {
    if (!words.empty() && (words.size() != 2 || words[0] != "topk")) throw InputError("write analyze topk K");
    const int most_moves = words.empty() ? 5 : parse_number(words[1], 1, INT32_MAX);
    Player<G>& searcher = player();
    const Verdict<G>& verdict = searcher.choose(*line_, {.depth = 1}, rng_);
    say(analysis_line(line_->position(), verdict, most_moves));
  }

  void stop() {
    stop_ = true;
    stop_.notify_all();
  }

  void await_search() {
    if (infinite_) stop();
    if (search_.joinable()) search_.join();
  }

  struct Answer {
    uint64_t hash;
    G::Move move;
  };

  G::Rules rules_;
  int seats_;  // of `startpos`
  Rng rng_;
  PlayerSpec spec_;
  std::array<std::unique_ptr<Player<G>>, kMaxSeats + 1> players_;  // by number of seats
  std::optional<Line<G>> line_;
  std::optional<Answer> last_answer_;
  std::thread search_;
  std::atomic<bool> stop_ = false;
  bool infinite_ = false;
  bool quitting_ = false;
};

}  // namespace starhop
