// What a player makes of a position. The command, Python and the page all ask through here.
#pragma once

#include <nlohmann/json.hpp>

#include "core/encoding.h"
#include "search/best_lines.h"
#include "search/player.h"

namespace starhop {

template <Game G>
struct Analysis {
  std::vector<RankedLine<G>> lines;  // best first
  std::vector<Score> values;         // by seat, or none if the player values no other seat
  int depth = 0;
  int64_t nodes = 0;
  bool is_exact = false;

  Score score() const { return lines[0].score; }
};

// The best `limits.lines` moves, in a position that has some. A player that scores no moves gives one.
template <Game G>
Analysis<G> analyse(Player<G>& player, PositionHistory<G>& history, Limits limits, Rng& rng) {
  const size_t wanted = std::min(limits.lines, history.position().count_moves());
  limits.wants_pv = true;
  Analysis<G> analysis;
  std::vector<MoveCode> found;
  // A search may stop at a winning move, or try only a few. The rest come from searches that leave those out.
  while (analysis.lines.size() < wanted) {
    limits.banned = found;
    limits.lines = static_cast<int>(wanted - found.size());
    const SearchResult<G>& result = player.choose(history, limits, rng);
    if (found.empty()) analysis.depth = result.depth;
    analysis.nodes += result.nodes;
    analysis.is_exact = result.is_exact;
    for (RankedLine<G>& line : best_lines(result, limits.lines)) {
      if (!found.empty()) line.score = std::min(line.score, analysis.lines.back().score);
      analysis.lines.push_back(std::move(line));
    }
    if (result.score() == kNoScore) {
      analysis.lines[0].score = result.stated_score();
      return analysis;
    }
    found.clear();
    for (const RankedLine<G>& line : analysis.lines) found.push_back(history.position().encode(line.pv[0]));
  }

  G after = history.position();
  after.play(analysis.lines[0].pv[0]);
  const bool is_zero_sum = after.seats() == 2 || !is_estimate(analysis.score());
  const std::optional<SeatScores> others = is_zero_sum ? std::nullopt : player.values(after);
  if (!is_zero_sum && (!others || std::ranges::contains(*others, kNoScore))) return analysis;
  for (int seat = 0; seat < after.seats(); ++seat)
    analysis.values.push_back(seat == after.last_mover() ? analysis.score()
                              : others                   ? (*others)[seat]
                                                         : -analysis.score());
  return analysis;
}

// Adds a line for this move, unless it has one.
template <Game G>
void add_line_of(typename G::Move move, Analysis<G>& analysis, Player<G>& player, PositionHistory<G>& history,
                 Limits limits, Rng& rng) {
  if (std::ranges::any_of(analysis.lines, [&](const RankedLine<G>& line) { return line.pv[0] == move; })) return;
  typename G::MoveList moves;
  history.position().legal_moves(moves);
  std::vector<MoveCode> others;
  for (const auto other : moves)
    if (other != move) others.push_back(history.position().encode(other));
  limits.banned = others;
  limits.lines = 1;
  RankedLine<G> line = best_lines(player.choose(history, limits, rng), 1)[0];
  line.score = std::min(line.score, analysis.score());
  line.visits.reset();
  analysis.lines.push_back(std::move(line));
}

inline nlohmann::json value_json(Score score) {
  return score == kNoScore ? nlohmann::json() : nlohmann::json(static_cast<double>(score) / kScoreUnit);
}

inline nlohmann::json proof_json(Score score, bool is_exact) {
  if (is_exact && is_estimate(score)) return "draw";
  return is_win(score) ? nlohmann::json("win") : is_loss(score) ? nlohmann::json("loss") : nlohmann::json();
}

// docs/analysis.md describes it.
template <Game G>
nlohmann::json analysis_json(const Analysis<G>& analysis, PositionHistory<G>& history, int notation = 0) {
  const G root = history.position();
  nlohmann::json json = {{"position", root.text()}, {"seat", root.to_move()},
                         {"values", nullptr},       {"proved", proof_json(analysis.score(), analysis.is_exact)},
                         {"depth", analysis.depth}, {"nodes", analysis.nodes}};
  for (const Score value : analysis.values) json["values"].push_back(value_json(value));
  for (const RankedLine<G>& line : analysis.lines) {
    nlohmann::json pv;
    for (G position = root; const auto move : line.pv) {
      pv.push_back(move_text_in(notation, position, move));
      position.play(move);
    }
    json["moves"].push_back({{"move", pv[0]},
                             {"action", action_of(layout_of(root), root, line.pv[0])},
                             {"value", value_json(line.score)},
                             {"proved", proof_json(line.score, analysis.is_exact)},
                             {"pv", pv},
                             {"visits", line.visits ? nlohmann::json(*line.visits) : nlohmann::json()}});
  }

  // A search cannot tell a draw from a level position, unless every move ends the game.
  typename G::MoveList moves;
  root.legal_moves(moves);
  const auto ends_game = [&](auto move) { return history.result_after(move).over(); };
  const Result after_best = history.result_after(analysis.lines[0].pv[0]);
  if (after_best.over() && after_best.winner == kNoSeat && std::ranges::all_of(moves, ends_game))
    json["proved"] = "draw";
  return json;
}

}  // namespace starhop
