// What an engine says about its searches.
#pragma once

#include <nlohmann/json.hpp>

#include "search/player.h"

namespace starhop {

template <Game G>
std::string info_line(G position, const Verdict<G>& verdict, std::string_view score, double seconds) {
  std::string line = fmt::format("info depth {} nodes {} nps {:.0f} time {:.0f} score {} pv {}", verdict.depth,
                                 verdict.nodes, static_cast<double>(verdict.nodes) / seconds, 1000 * seconds, score,
                                 position.move_text(verdict.move()));
  position.play(verdict.move());
  for (const auto move : verdict.expected) {
    line += " " + position.move_text(move);
    position.play(move);
  }
  return line;
}

// The value runs from -1 to 1, for the seat to move. A player that scores nothing gives its move alone.
template <Game G>
std::string analysis_line(const G& position, Verdict<G> verdict, size_t most_moves) {
  constexpr float kPolicyScale = 0.5F * kScoreUnit;
  constexpr float kValueScale = 2.0F * kScoreUnit;
  if (!verdict.scored) verdict.scores.fill(0);
  verdict.keep_best(verdict.scored ? 0 : 1);
  std::vector<float> policy(verdict.moves.size());
  to_shares({verdict.scores.data(), policy.size()}, kPolicyScale, policy.data());
  nlohmann::ordered_json analysis = {{"value", std::tanh(static_cast<float>(verdict.scores[0]) / kValueScale)}};
  for (size_t i = 0; i < std::min(most_moves, policy.size()); ++i)
    analysis["moves"].push_back({{"move", position.move_text(verdict.moves[i])}, {"policy", policy[i]}});
  return "analysis " + analysis.dump();
}

}  // namespace starhop
