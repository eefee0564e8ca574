#pragma once

#include "app/engine/engine.h"

namespace starhop {

// UCI, or UCCI once it has been greeted that way.
template <Game G>
class UciEngine final : public Engine<G> {
 public:
  using Engine<G>::Engine;

 private:
  using Engine<G>::banned_;
  using Engine<G>::history_;
  using Engine<G>::say;
  using Engine<G>::spec_;
  using typename Engine<G>::Words;

  static constexpr int kMostOverhead = 5000;

  bool respond(std::string_view command, Words words) override {
    if (command == "uci" || command == "ucci") {
      greet(command);
    } else if (command == "ucinewgame") {
      this->new_game();
    } else if (command == "setoption") {
      set_option(words);
    } else if (command == "position") {
      set_position(words);
    } else if (command == "banmoves") {
      ban(words);
    } else if (command == "go") {
      this->go(words, is_ucci_ && !in_milliseconds_ ? 1000 : 1);
    } else {
      return false;
    }
    return true;
  }

  std::string_view command_names() const override {
    return "uci, ucci, isready, ucinewgame, setoption, position, banmoves, go, stop, ponderhit and quit";
  }

  std::string score_text(Score score) const override {
    const int plies = kWinScore - std::abs(score);
    if (!is_ucci_)
      return is_estimate(score) ? Engine<G>::score_text(score)
                                : fmt::format("mate {}", (score > 0 ? plies + 1 : -plies) / 2);
    constexpr int kUcciMate = 10'000;
    return std::to_string(is_estimate(score) ? score * 100 / kScoreUnit : (score > 0 ? 1 : -1) * (kUcciMate - plies));
  }

  std::string empty_answer(std::string_view command) const override {
    return command != "go" ? "" : is_ucci_ ? "nobestmove" : "bestmove (none)";
  }

  void take_leave() const override {
    if (is_ucci_) say("bye");
  }

  void greet(std::string_view protocol) {
    is_ucci_ = protocol == "ucci";
    const auto offer = [&](std::string_view uci_name, std::string_view ucci_name, const std::string& rest) {
      say(is_ucci_ ? fmt::format("option {} type {}", ucci_name, rest)
                   : fmt::format("option name {} type {}", uci_name, rest));
    };
    say(fmt::format("id name Starhop {}\nid author The Starhop project", STARHOP_VERSION));
    if (is_ucci_) say("option usemillisec type check default false");
    offer("Hash", "hashsize",
          fmt::format("spin default {} min 1 max {}", spec_.search.hash, SearchSettings::kMostHash));
    offer("Threads", "threads",
          fmt::format("spin default {} min 1 max {}", spec_.search.threads, SearchSettings::kMostThreads));
    offer("MultiPV", "multipv", fmt::format("spin default 1 min 1 max {}", this->kMostLines));
    offer("Ponder", "ponder", "check default false");
    offer("Move Overhead", "moveoverhead",
          fmt::format("spin default {} min 0 max {}", GameClock::kUsualOverhead, kMostOverhead));
    offer("Player", "player", "string default " + spec_.name);
    say(fmt::format("{}ok", protocol));
  }

  void set_option(Words words) {
    static constexpr auto kOptions =
        std::to_array<std::string_view>({"Hash", "hashsize", "Threads", "MultiPV", "Ponder", "Move Overhead",
                                         "moveoverhead", "Player", "usemillisec", "newgame"});
    if (words.empty()) throw InputError("it needs the option's name");
    const auto [name, value] = words[0] == "name"
                                   ? this->parse_option(words)
                                   : std::pair(std::string(words[0]), fmt::to_string(fmt::join(words.subspan(1), " ")));
    const std::string_view option = kOptions[parse_choice(name, kOptions)];
    const bool is_on = !equal_ignoring_case(value, "false") && !equal_ignoring_case(value, "off");
    if (option == "newgame") {
      this->new_game();
    } else if (option == "usemillisec") {
      in_milliseconds_ = is_on;
    } else if (option == "Ponder") {
      this->may_ponder_ = is_on;
    } else if (option == "MultiPV") {
      this->lines_ = parse_number(value, 1, this->kMostLines);
    } else if (option == "Move Overhead" || option == "moveoverhead") {
      this->overhead_ = parse_number(value, 0, kMostOverhead);
    } else if (option == "Player") {
      load_with(PlayerSpec::parse(value), hash_, threads_);
    } else if (option == "Threads") {
      load_with(spec_, hash_, parse_number(value, 0, SearchSettings::kMostThreads));
    } else {
      load_with(spec_, parse_number(value, 0, SearchSettings::kMostHash), threads_);
    }
  }

  // A GUI's Hash and Threads hold for any player that it chooses later. UCCI's 0 leaves the choice to the engine.
  void load_with(PlayerSpec spec, int hash, int threads) {
    const bool searches = spec.has_search();
    if (threads > 1 && !searches) throw InputError("player {} has no search to share out", quote(spec.name));
    if (threads > 0) spec.search.threads = threads;
    // It is a limit on memory, which a search with no tree and no table keeps to anyway.
    const Strategy strategy = spec.strategy<G>(this->rules_);
    if (hash > 0 && is_alpha_beta(strategy)) spec.search.hash = hash;
    if (hash > 0 && (strategy == Strategy::kMcts || strategy == Strategy::kGumbel)) spec.search.tree = hash;
    this->load(spec);
    hash_ = hash;
    threads_ = threads;
  }

  void set_position(Words words) {
    history_.reset();
    banned_.clear();
    const auto [start, moves] = this->split_at_moves(words);
    const bool is_start = start.size() == 1 && start[0] == "startpos";
    if (!is_start && (start.size() < 2 || start[0] != "fen")) throw InputError("write startpos, or fen FEN");
    this->set_history(PositionHistory<G>(is_start ? G::start(this->seats_, this->rules_)
                                                  : G::parse({start[1].begin(), start.back().end()}, this->rules_, 0)),
                      moves);
  }

  void ban(Words moves) {
    if (!history_) throw InputError("there is no position");
    banned_.clear();
    for (const std::string_view move : moves)
      banned_.push_back(history_->position().encode(history_->position().parse_move(move)));
  }

  int hash_ = 0;
  int threads_ = 0;
  bool is_ucci_ = false;
  bool in_milliseconds_ = false;
};

}  // namespace starhop
