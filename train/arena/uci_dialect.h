#pragma once

#include "core/position_history.h"
#include "search/players/player_spec.h"
#include "train/arena/child_process.h"
#include "train/arena/engine_options.h"
#include "train/arena/go_request.h"

namespace starhop {

// How to speak UCI or UCCI to an outside engine.
template <Game G>
class UciDialect {
 public:
  static constexpr std::array kProtocols = {Protocol::kUci, Protocol::kUcci};

  explicit UciDialect(Protocol protocol) : is_ucci_(protocol == Protocol::kUcci) {}

  void greet(ChildProcess& process, const PlayerSpec& spec) {
    options_ = {};
    process.ask(is_ucci_ ? "ucci\n" : "uci\n", {is_ucci_ ? "ucciok" : "uciok"}, spec.timeout,
                [&](std::string_view line) { options_.read(line); });
    has_variants_ = !is_ucci_ && options_.has("UCI_Variant");
    if (options_.has("usemillisec")) clock_unit_ = 1;
  }

  // UCCI's clock is in seconds unless `usemillisec` is set, yet some engines lack that option and read milliseconds.
  // Only a trial move tells them apart. It may leave the process thinking.
  void find_clock_unit(ChildProcess& process, const PlayerSpec& spec) {
    constexpr std::string_view kOutOfBook =
        "1rbakab2/8r/1cn3nc1/p3p1p1p/2p6/6P2/P1P1P3P/C1N3NC1/4A4/R1BAK1B1R w - - 0 8";
    constexpr double kLeastThought = 0.015;
    constexpr double kMostThought = 1;
    if (!is_ucci_ || clock_unit_ == 1 || (spec.limits.any() && spec.limits.movetime == 0 && spec.tc.empty())) return;
    process.ask("isready\n", {"readyok"}, spec.timeout);
    try {
      const Stopwatch stopwatch;
      process.ask(fmt::format("position fen {}\ngo time 400 movestogo 1\n", kOutOfBook), {"bestmove", "nobestmove"},
                  kMostThought);
      if (stopwatch.seconds() > kLeastThought) clock_unit_ = 1;
    } catch (const Forfeit&) {
      clock_unit_ = kSecond;
    }
  }

  std::string set_up(const G& /*position*/, Settings values) const {
    const std::string variant = has_variants_ ? fmt::format("setoption name UCI_Variant value {}\n", G::kName) : "";
    if (is_ucci_ && options_.has("usemillisec")) values["usemillisec"] = "true";
    return variant + options_.commands(values, is_ucci_);
  }

  std::string new_game() const { return is_ucci_ ? "setoption newgame\n" : "ucinewgame\n"; }

  std::string request(const PositionHistory<G>& history, const Limits& limits) const {
    constexpr size_t kPositionsThatMatter = 121;  // to any ruling
    const auto positions = history.positions().last(std::min(history.length(), kPositionsThatMatter));
    std::string request = "position fen " + positions[0].text() + (positions.size() > 1 ? " moves" : "");
    for (size_t i = 1; i < positions.size(); ++i)
      request += " " + shift_ranks(positions[i - 1].move_text(*move_between(positions[i - 1], positions[i])), 1);
    const int seat = history.position().to_move();
    return request + "\n" + (is_ucci_ ? ucci_go_request(limits, seat, clock_unit_) : go_request(limits, seat));
  }

  G::Move read_move(const G& position, std::string_view text) const {
    return position.parse_move(shift_ranks(text, -1));
  }

 private:
  // Engines that play many variants number the ranks from 1.
  std::string shift_ranks(std::string_view move, int by) const {
    const size_t second = move.find_first_not_of("0123456789", 1);
    if (!has_variants_ || second == std::string_view::npos) return std::string(move);
    const auto from = to_number<uint8_t>(move.substr(1, second - 1));
    const auto to = to_number<uint8_t>(move.substr(second + 1));
    return from && to ? fmt::format("{}{}{}{}", move[0], *from + by, move[second], *to + by) : std::string(move);
  }

  static constexpr double kSecond = 1000;

  bool is_ucci_;
  EngineOptions options_;
  bool has_variants_ = false;
  double clock_unit_ = kSecond;  // in milliseconds
};

}  // namespace starhop
