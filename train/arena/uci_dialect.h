#pragma once

#include "core/position_history.h"
#include "search/players/player_spec.h"
#include "train/arena/child_process.h"

namespace starhop {

// How to speak UCI or UCCI to an outside engine.
template <Game G>
class UciDialect {
 public:
  static constexpr std::array kProtocols = {Protocol::kUci, Protocol::kUcci};

  explicit UciDialect(Protocol protocol) : is_ucci_(protocol == Protocol::kUcci) {}

  void greet(ChildProcess& process, double seconds) {
    process.ask(is_ucci_ ? "ucci\n" : "uci\n", {is_ucci_ ? "ucciok" : "uciok"}, seconds, [&](std::string_view line) {
      has_variants_ |= !is_ucci_ && line.starts_with("option name UCI_Variant ");
      has_milliseconds_ |= line.starts_with("option usemillisec ");
    });
  }

  std::string set_up(const G& /*position*/) const {
    if (has_variants_) return fmt::format("setoption name UCI_Variant value {}\n", G::kName);
    return has_milliseconds_ ? "setoption usemillisec true\n" : "";
  }

  std::string new_game() const { return is_ucci_ ? "setoption newgame\n" : "ucinewgame\n"; }

  std::string request(const PositionHistory<G>& history, const Limits& limits) const {
    constexpr size_t kPositionsThatMatter = 121;  // to any ruling
    const auto positions = history.positions().last(std::min(history.length(), kPositionsThatMatter));
    std::string request = "position fen " + positions[0].text() + (positions.size() > 1 ? " moves" : "");
    for (size_t i = 1; i < positions.size(); ++i)
      request += " " + shift_ranks(positions[i - 1].move_text(*move_between(positions[i - 1], positions[i])), 1);
    // UCCI has no movetime, only a clock.
    if (is_ucci_ && limits.movetime > 0)
      return request +
             fmt::format("\ngo time {:.0f} movestogo 1\n", std::ceil(limits.movetime / (has_milliseconds_ ? 1 : 1000)));
    return request + fmt::format("\n{}\n", limits.go_command());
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

  bool is_ucci_;
  bool has_variants_ = false;
  bool has_milliseconds_ = false;
};

}  // namespace starhop
