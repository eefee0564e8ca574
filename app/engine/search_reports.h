// What an engine says about its searches.
#pragma once

#include <nlohmann/json.hpp>

#include "search/player.h"

namespace starhop {

template <Game G>
std::string info_line(G position, const SearchResult<G>& result, std::string_view score, double seconds) {
  std::string line = fmt::format("info depth {} nodes {} nps {:.0f} time {:.0f} score {} pv {}", result.depth,
                                 result.nodes, static_cast<double>(result.nodes) / seconds, 1000 * seconds, score,
                                 position.move_text(result.move()));
  position.play(result.move());
  for (const auto move : result.pv) {
    line += " " + position.move_text(move);
    position.play(move);
  }
  return line;
}

// The value runs from -1 to 1, for the seat to move. A player that scores nothing gives its move alone.
template <Game G>
std::string analysis_line(const G& position, SearchResult<G> result, size_t most_moves) {
  constexpr float kPolicyScale = 0.5F * kScoreUnit;
  constexpr float kValueScale = 2.0F * kScoreUnit;
  if (!result.scored) result.scores.fill(0);
  result.keep_best(result.scored ? 0 : 1);
  std::vector<float> policy(result.moves.size());
  softmax({result.scores.data(), policy.size()}, kPolicyScale, policy.data());
  nlohmann::ordered_json analysis = {{"value", std::tanh(static_cast<float>(result.scores[0]) / kValueScale)}};
  for (size_t i = 0; i < std::min(most_moves, policy.size()); ++i)
    analysis["moves"].push_back({{"move", position.move_text(result.moves[i])}, {"policy", policy[i]}});
  return "analysis " + analysis.dump();
}

}  // namespace starhop
