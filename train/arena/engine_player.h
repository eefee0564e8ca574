#pragma once

#include "search/games.h"
#include "search/player.h"
#include "train/arena/ccp_dialect.h"
#include "train/arena/uci_dialect.h"
#include "train/selfplay/draw_claim.h"

namespace starhop {

// An outside program. After a forfeit it is killed, and started afresh for its next move. Failing to start
// is an InputError and no forfeit, since it says nothing of the strength of either side.
template <Game G>
class EnginePlayer final : public Player<G> {
 public:
  EnginePlayer(const PlayerSpec& spec, Protocol protocol)
      : command_(spec.command), timeout_(spec.timeout), dialect_(protocol) {}

  // The first of the game's protocols that it answers. Throws InputError, with its last words, if it answers none.
  static Protocol find_protocol(const PlayerSpec& spec) {
    const auto& protocols = Dialect::kProtocols;
    if (spec.protocol != Protocol::kAuto && !std::ranges::contains(protocols, spec.protocol))
      throw InputError("protocol: engines of {} do not speak {}", G::kName,
                       kProtocolNames[static_cast<int>(spec.protocol)]);
    std::vector<std::string> causes;
    for (const Protocol protocol : protocols) {
      if (spec.protocol != Protocol::kAuto && spec.protocol != protocol) continue;
      ChildProcess process(spec.command);
      try {
        Dialect(protocol).greet(process, spec.timeout);
        return protocol;
      } catch (const Forfeit& forfeit) {
        if (!std::ranges::contains(causes, std::string_view(forfeit.what()))) causes.emplace_back(forfeit.what());
      }
    }
    throw InputError("cannot run {}: {}", quote(spec.command), fmt::join(causes, "; then "));
  }

  void new_game() override { preamble_ = dialect_.new_game(); }

  const SearchResult<G>& choose(PositionHistory<G>& history, const Limits& limits, Rng& /*rng*/) override {
    try {
      result_.moves.clear();
      result_.moves.push_back(ask_move(history, limits));
      return result_;
    } catch (const Forfeit&) {
      process_.reset();
      throw;
    }
  }

 private:
  using Dialect = std::conditional_t<GameTraits<G>::kUci, UciDialect<G>, CcpDialect<G>>;

  static constexpr double kDefaultMovetime = 100;

  void start(const G& position) {
    dialect_.greet(process_.emplace(command_), timeout_);
    process_->ask(dialect_.set_up(position) + std::exchange(preamble_, "") + "isready\n", {"readyok"}, timeout_);
  }

  G::Move ask_move(const PositionHistory<G>& history, Limits limits) {
    try {
      if (!process_) start(history.position());
    } catch (const Forfeit& forfeit) {
      process_.reset();
      throw InputError("cannot run {}: {}", quote(command_), forfeit.what());
    }
    if (!preamble_.empty()) process_->ask(std::exchange(preamble_, "") + "isready\n", {"readyok"}, timeout_);
    if (!limits.any()) limits.movetime = kDefaultMovetime;
    const std::string answer =
        process_->ask(dialect_.request(history, limits), {"bestmove", "nobestmove"}, timeout_ + limits.movetime / 1000);
    const auto words = split(answer);
    if (words[0] == "nobestmove" || (words.size() > 1 && (words[1] == "(none)" || words[1] == "0000")))
      throw DrawClaim(fmt::format("it answered {}, though the game goes on", quote(answer)));
    try {
      return dialect_.read_move(history.position(), words.size() > 1 ? words[1] : "");
    } catch (const InputError& error) {
      throw Forfeit(error.what());
    }
  }

  std::string command_;
  double timeout_;
  Dialect dialect_;
  std::optional<ChildProcess> process_;
  std::string preamble_;  // to be sent before the next move
  SearchResult<G> result_;
};

}  // namespace starhop
