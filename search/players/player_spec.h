#pragma once

#include <functional>

#include "core/board_layout.h"
#include "core/config/options.h"
#include "search/network/network.h"
#include "search/player.h"
#include "search/searches/settings.h"

namespace starhop {

enum class Protocol : uint8_t { kAuto, kCcp, kUci, kUcci };
inline constexpr std::array<std::string_view, 4> kProtocolNames = {"auto", "ccp", "uci", "ucci"};

// A PLAYER argument, checked but not yet tied to a game or a number of seats.
struct PlayerSpec {
  // The kinds that take options or files. The rest are in the PlayerRegistry.
  static constexpr std::string_view kHand = "hand";
  static constexpr std::string_view kNetwork = "<network>";
  static constexpr std::string_view kEngine = "<engine>";
  static constexpr std::string_view kSolution = "<solution>";

  // Whatever a program that has Starhop inside it needs to make a player of its own kind.
  struct Payload {
    virtual ~Payload() = default;
  };

  // Such a program may set this before it plays.
  static inline Path shipped_networks;

  static PlayerSpec parse(std::string_view text);
  static std::vector<PlayerSpec> parse_all(std::span<const std::string> texts);
  // Each text may hold several, with commas between.
  static std::vector<PlayerSpec> parse_lists(std::span<const std::string> lists);
  // Throws InputError unless `starhop solve` wrote the file.
  static PlayerSpec parse_solution(const Path& file);
  // For settings such as `search=greedy,width=4` that apply to a network given elsewhere.
  static PlayerSpec parse_search(std::string_view options, bool has_policy = false);

  bool is_network() const { return kind == kNetwork; }
  bool is_engine() const { return kind == kEngine; }
  bool is_solution() const { return kind == kSolution; }
  bool has_search() const { return kind == kHand || is_network(); }

  // What `auto` comes to.
  template <Game G>
  Strategy strategy(typename G::Rules rules) const {
    return has_policy && search.strategy == Strategy::kAuto ? Strategy::kGumbel : strategy_in<G>(search, rules);
  }

  // Throws InputError if the player has no network for this game and number of seats.
  Path network_file(const BoardLayout& layout) const;
  // Throws InputError if its search cannot play this many seats, or would ignore one of the options.
  void check_search(const BoardLayout& layout) const;
  // Throws InputError if it has a time control.
  void require_no_clock() const;
  // A network plays just one board and one number of seats.
  bool plays(const BoardLayout& layout) const;

  // Between them, everything that decides how it plays. Stored jobs hold these, so what they cover cannot change.
  std::string identity(std::span<const BoardLayout* const> layouts) const;
  std::string networks_checksum(std::span<const BoardLayout* const> layouts) const;  // of a network player

  std::string name;
  std::string kind;
  Path networks;  // a file, or a folder with one for each game and number of seats
  Path solution;
  bool has_policy = false;
  Device device = Device::kCpu;  // of a network with a policy
  std::string command;
  std::shared_ptr<const Payload> payload;
  std::string fingerprint;  // of the payload's code and data
  Protocol protocol = Protocol::kAuto;
  double timeout = 10;  // the seconds that an engine may take beyond its movetime
  Settings engine_options;
  std::string log;  // a file for all that is said to and by an engine
  SearchSettings search;
  Limits limits;
  std::string tc;  // a TimeControl, or empty
};

}  // namespace starhop
