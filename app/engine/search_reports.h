// What an engine says about its searches.
#pragma once

#include <nlohmann/json.hpp>

#include "search/best_lines.h"
#include "search/player.h"

namespace starhop {

// A line for each of the best moves.
template <Game G>
std::string info_lines(const G& root, const SearchResult<G>& result, int count, double seconds,
                       const std::function<std::string(Score)>& score_text) {
  std::string text;
  for (int rank = 0; const RankedLine<G>& line : best_lines(result, count)) {
    text += fmt::format("info depth {}", result.depth);
    if (result.selective_depth) text += fmt::format(" seldepth {}", *result.selective_depth);
    if (count > 1) text += fmt::format(" multipv {}", ++rank);
    text += fmt::format(" nodes {} nps {:.0f}", result.nodes, static_cast<double>(result.nodes) / seconds);
    if (result.table_use) text += fmt::format(" hashfull {}", *result.table_use);
    text += fmt::format(" time {:.0f} score {} pv", 1000 * seconds, score_text(line.score));
    for (G position = root; const auto move : line.pv) {
      text += " " + position.move_text(move);
      position.play(move);
    }
    text += '\n';
  }
  return text;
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
