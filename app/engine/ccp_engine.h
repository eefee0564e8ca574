#pragma once

#include "app/engine/engine.h"

namespace starhop {

template <Game G>
class CcpEngine final : public Engine<G> {
 public:
  using Engine<G>::Engine;

 private:
  using Engine<G>::history_;
  using Engine<G>::rules_;
  using Engine<G>::say;
  using Engine<G>::seats_;
  using typename Engine<G>::Words;

  bool respond(std::string_view command, Words words) override {
    if (command == "ccp") {
      greet();
    } else if (command == "setoption") {
      set_option(words);
    } else if (command == "position") {
      set_position(words);
    } else if (command == "go") {
      this->go(words);
    } else if (command == "analyze") {
      analyze(words);
    } else {
      return false;
    }
    return true;
  }

  std::string_view command_names() const override {
    return "ccp, isready, setoption, position, go, stop, analyze and quit";
  }

  std::string empty_answer(std::string_view command) const override {
    return command == "go" ? "bestmove none" : command == "analyze" ? R"(analysis {"value":0,"moves":[]})" : "";
  }

  void greet() const {
    say(fmt::format("id name Starhop {}", STARHOP_VERSION));
    say(fmt::format("option name Rules type combo default {} var {}", G::kRuleNames[static_cast<int>(rules_)],
                    fmt::join(G::kRuleNames, " var ")));
    say(fmt::format("option name Seats type spin default {} min 2 max {}", seats_, kMaxSeats));
    say(fmt::format("option name Player type string default {}", this->spec_.name));
    say(fmt::format("option name MultiPV type spin default 1 min 1 max {}", this->kMostLines));
    say("ccpok");
  }

  void set_option(Words words) {
    static constexpr std::array<std::string_view, 4> kOptions = {"Rules", "Seats", "Player", "MultiPV"};
    const auto [name, value] = this->parse_option(words);
    const std::string_view option = kOptions[parse_choice(name, kOptions)];
    if (option == "Player") return this->load(PlayerSpec::parse(value));
    if (option == "MultiPV") {
      this->lines_ = parse_number(value, 1, this->kMostLines);
      return;
    }
    if (option == "Seats") {
      seats_ = G::start(parse_number(value, 2, kMaxSeats), rules_).seats();
      return;
    }
    set_rules(parse_rules<G>(value));
  }

  void set_rules(G::Rules rules) {
    const auto old_rules = std::exchange(rules_, rules);
    const auto old = std::exchange(history_, std::nullopt);
    rules == old_rules ? this->new_game() : this->reload();
    if (!GameTraits<G>::share_board(old_rules, rules)) {
      history_.emplace(G::start(seats_, rules_));
    } else if (old) {
      history_.emplace(G::parse(old->position().text(), rules_, old->position().ply()));
    }
  }

  void set_position(Words words) {
    std::optional<PositionHistory<G>> earlier = std::exchange(history_, std::nullopt);
    const auto [start, moves] = this->split_at_moves(words);
    PositionHistory<G> history(parse_start(start));
    if (earlier && continues(*earlier, history.position())) history = std::move(*earlier);
    this->set_history(std::move(history), moves);
  }

  G parse_start(Words words) const {
    if (words.size() == 1 && words[0] == "startpos") return G::start(seats_, rules_);
    const bool has_ply = words.size() == 6 && words[4] == "ply";
    if ((words.size() != 4 && !has_ply) || words[0] != "cells" || words[2] != "player")
      throw InputError("write startpos, or cells CELLS player SEAT ply N");
    return G::parse(fmt::format("{} {}", words[1], words[3]), rules_,
                    has_ply ? parse_number(words[5], 0, kLatestStartPly) : 0);
  }

  // The protocol sends no history, but repetitions can draw, and searches learn from the others' moves. Within a round
  // each seat has moved just one piece, so the missing moves are plain to see.
  static bool continues(PositionHistory<G>& history, const G& next) {
    const int missing = next.ply() - history.position().ply();
    if (next.seats() != history.position().seats() || missing < 0 || missing > next.seats()) return false;
    for (int ply = 0; ply < missing; ++ply) history.play(move_towards(history.position(), next));
    return history.position().hash() == next.hash();
  }

  // The move after which the most pieces stand as they do in `goal`.
  static G::Move move_towards(const G& position, const G& goal) {
    const BoardLayout& layout = layout_of(goal);
    std::vector<uint8_t> wanted(static_cast<size_t>(layout.planes) * layout.plane_size);
    write_observation(layout, goal, 0, wanted.data());
    typename G::MoveList moves;
    position.legal_moves(moves);
    return std::ranges::max(moves, {}, [&](auto move) {
      G after = position;
      after.play(move);
      FeatureList pieces;
      pieces.resize(Encoding<G>::observe(after, 0, pieces.data()));
      return std::ranges::count_if(pieces, [&](Feature piece) { return wanted[piece] > 0; });
    });
  }

  void analyze(Words words) {
    if (!words.empty() && (words.size() != 2 || words[0] != "topk")) throw InputError("write analyze topk K");
    const int most_moves = words.empty() ? 5 : parse_number(words[1], 1, INT32_MAX);
    Player<G>& searcher = this->player();
    const SearchResult<G>& result = searcher.choose(*history_, {.depth = 1}, this->rng_);
    say(analysis_line(history_->position(), result, most_moves));
  }
};

}  // namespace starhop
