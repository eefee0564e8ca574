#pragma once

#include "search/player.h"
#include "train/arena/child_process.h"
#include "train/config/player_spec.h"

namespace starhop {

// An outside program that speaks CCP. After a forfeit it is killed, and started afresh for its next move.
template <Game G>
class EnginePlayer final : public Player<G> {
 public:
  explicit EnginePlayer(const PlayerSpec& spec) : command_(spec.command), timeout_(spec.timeout) {}

  // Throws InputError if there is no such program. One that runs and then misbehaves is left to forfeit its games.
  void check_exists() const {
    ChildProcess process(command_);
    try {
      greet(process);
    } catch (const Forfeit& forfeit) {
      if (process.never_started()) throw InputError("cannot run {}: {}", quote(command_), forfeit.what());
    }
  }

  const Verdict<G>& choose(Line<G>& line, const Limits& limits, Rng& /*rng*/) override {
    try {
      verdict_.moves.clear();
      verdict_.moves.push_back(ask_move(line.position(), limits));
      return verdict_;
    } catch (const Forfeit&) {
      process_.reset();
      throw;
    }
  }

 private:
  static constexpr double kDefaultMovetime = 100;

  void greet(ChildProcess& process) const { process.ask("ccp\n", {"ccpok", "id", "protocol"}, timeout_); }

  void start(const G& position) {
    greet(process_.emplace(command_));
    process_->ask(fmt::format("setoption name Rules value {}\nisready\n", rules_name(position)), {"readyok"}, timeout_);
  }

  G::Move ask_move(const G& position, Limits limits) {
    if (!process_) start(position);
    if (!limits.any()) limits.movetime = kDefaultMovetime;
    const std::string text = position.text();
    std::string request =
        fmt::format("position cells {} player {} ply {}\ngo", split(text)[0], position.to_move(), position.ply());
    if (limits.movetime > 0) request += fmt::format(" movetime {:.0f}", std::ceil(limits.movetime));
    if (limits.nodes > 0) request += fmt::format(" nodes {}", limits.nodes);
    if (limits.depth > 0) request += fmt::format(" depth {}", limits.depth);
    const std::string answer = process_->ask(request + "\n", {"bestmove"}, timeout_ + limits.movetime / 1000);
    const auto words = split(answer);
    try {
      return position.parse_move(words.size() > 1 ? words[1] : "");
    } catch (const InputError& error) {
      throw Forfeit(error.what());
    }
  }

  std::string command_;
  double timeout_;
  std::optional<ChildProcess> process_;
  Verdict<G> verdict_;
};

}  // namespace starhop
