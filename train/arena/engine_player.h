#pragma once

#include "search/games.h"
#include "search/player.h"
#include "train/arena/ccp_dialect.h"
#include "train/arena/engine_info.h"
#include "train/arena/uci_dialect.h"
#include "train/selfplay/draw_claim.h"

namespace starhop {

// An outside program. After a forfeit it is killed, and started afresh for its next move. Failing to start
// is an InputError and no forfeit, since it says nothing of the strength of either side.
template <Game G>
class EnginePlayer final : public Player<G> {
 public:
  using Dialect = std::conditional_t<GameTraits<G>::kUci, UciDialect<G>, CcpDialect<G>>;

  EnginePlayer(PlayerSpec spec, Dialect dialect) : spec_(std::move(spec)), dialect_(std::move(dialect)) {}

  // For the first of the game's protocols that it answers. Throws InputError, with its last words, if it answers none,
  // and also if it does not have the spec's options.
  static Dialect find_dialect(const PlayerSpec& spec) {
    const auto& protocols = Dialect::kProtocols;
    if (spec.protocol != Protocol::kAuto && !std::ranges::contains(protocols, spec.protocol))
      throw InputError("protocol: engines of {} do not speak {}", G::kName,
                       kProtocolNames[static_cast<int>(spec.protocol)]);
    std::vector<std::string> causes;
    for (const Protocol protocol : protocols) {
      if (spec.protocol != Protocol::kAuto && spec.protocol != protocol) continue;
      ChildProcess process(spec.command, spec.log);
      try {
        Dialect dialect(protocol);
        dialect.greet(process, spec);
        in_context(quote(spec.command), [&] { dialect.set_up(G::start(2, {}), spec.engine_options); });
        dialect.find_clock_unit(process, spec);
        return dialect;
      } catch (const Forfeit& forfeit) {
        if (!std::ranges::contains(causes, std::string_view(forfeit.what()))) causes.emplace_back(forfeit.what());
      }
    }
    throw InputError("cannot run {}: {}", quote(spec.command), fmt::join(causes, "; then "));
  }

  void new_game() override { preamble_ = dialect_.new_game(); }

  void get_ready(const G& position) override {
    if (!process_) start(position);
    if (!preamble_.empty()) ask(std::exchange(preamble_, "") + "isready\n", {"readyok"}, 0);
  }

  const SearchResult<G>& choose(PositionHistory<G>& history, const Limits& limits, Rng& /*rng*/) override {
    get_ready(history.position());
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
  static constexpr double kDefaultMovetime = 100;

  void start(const G& position) {
    try {
      dialect_.greet(process_.emplace(spec_.command, spec_.log), spec_);
      ask(dialect_.set_up(position, spec_.engine_options) + std::exchange(preamble_, "") + "isready\n", {"readyok"}, 0);
    } catch (const Forfeit& forfeit) {
      process_.reset();
      throw InputError("cannot run {}: {}", quote(spec_.command), forfeit.what());
    }
  }

  std::string ask(const std::string& request, std::initializer_list<std::string_view> replies, double milliseconds) {
    info_ = {};
    try {
      return process_->ask(request, replies, spec_.timeout + milliseconds / 1000,
                           [&](std::string_view line) { info_.read(line); });
    } catch (const Forfeit&) {
      process_.reset();
      throw;
    }
  }

  G::Move ask_move(const PositionHistory<G>& history, Limits limits) {
    if (!limits.any()) limits.movetime = kDefaultMovetime;
    const double allowed =
        limits.clocks.empty() ? limits.movetime : limits.clocks[history.position().to_move()].remaining;
    const std::string answer = ask(dialect_.request(history, limits), {"bestmove", "nobestmove"}, allowed);
    result_.claimed_score = info_.score;
    result_.depth = info_.depth;
    result_.nodes = info_.nodes;

    const auto words = split(answer);
    if (words[0] == "nobestmove" || (words.size() > 1 && (words[1] == "(none)" || words[1] == "0000")))
      throw DrawClaim(fmt::format("it answered {}, though the game goes on", quote(answer)));
    try {
      return dialect_.read_move(history.position(), words.size() > 1 ? words[1] : "");
    } catch (const InputError& error) {
      throw Forfeit(error.what());
    }
  }

  PlayerSpec spec_;
  Dialect dialect_;
  std::optional<ChildProcess> process_;
  std::string preamble_;  // to be sent before the next move
  EngineInfo info_;
  SearchResult<G> result_;
};

}  // namespace starhop
