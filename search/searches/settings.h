#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "core/config/options.h"

namespace starhop {

enum class Strategy : uint8_t { kAuto, kGreedy, kAlphaBeta, kParanoid, kBestReply, kMaxN, kMcts, kSampled, kGumbel };
inline constexpr std::array<std::string_view, 9> kStrategyNames = {
    "auto", "greedy", "alpha-beta", "paranoid", "best-reply", "maxn", "mcts", "sampled", "gumbel"};

enum class Leaves : uint8_t { kRound, kValues, kPlayouts };
inline constexpr std::array<std::string_view, 3> kLeavesNames = {"round", "values", "playouts"};

constexpr bool is_alpha_beta(Strategy strategy) {
  return strategy == Strategy::kAlphaBeta || strategy == Strategy::kParanoid || strategy == Strategy::kBestReply;
}

// docs/players.md says what each setting does and which searches read it.
struct SearchSettings {
  static constexpr int kMostHash = 16'384;
  static constexpr int kMostThreads = 256;

  Strategy strategy = Strategy::kAuto;
  int width = 10;
  int hash = 16;
  int threads = 1;

  int tree = 128;
  double exploration = 1.0;
  double root_noise = 0;
  Leaves leaves = Leaves::kRound;
  bool habits = true;

  int candidates = 0;
  int rounds = 0;
  double quick_replies = 0.5;
  double noise = 0.1;
  double blend = 0.2;
  double stake = 4.0;
  bool finisher = true;
  bool trades = true;
  Settings tuning;

  bool operator==(const SearchSettings&) const = default;
};

}  // namespace starhop
