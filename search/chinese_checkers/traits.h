#pragma once

#include "core/support/files.h"
#include "search/chinese_checkers/finisher.h"
#include "search/chinese_checkers/hand_evaluator.h"
#include "search/chinese_checkers/reach_features.h"
#include "search/chinese_checkers/trader.h"
#include "search/player.h"

namespace starhop {

template <>
struct GameTraits<ChineseCheckers> : DefaultTraits {
  using HandEvaluator = checkers::HandEvaluator;
  using FeatureSets = FeatureSetList<ChineseCheckers, PlainFeatures<ChineseCheckers>, checkers::ReachFeatures>;

  static constexpr bool share_board(checkers::Rules rules, checkers::Rules other_rules) {
    return rules == other_rules || (!is_diamond(rules) && !is_diamond(other_rules));
  }

  // With so few moves, alpha-beta sees the end of the game sooner.
  static constexpr Strategy default_search(checkers::Rules rules) {
    return is_diamond(rules) ? Strategy::kAlphaBeta : Strategy::kMcts;
  }

  // A solution proves every position, and gives no leads.
  static constexpr float lead_of_proved_win(checkers::Rules rules) { return is_diamond(rules) ? 2 : 0; }

  static std::unique_ptr<Player<ChineseCheckers>> make_reference(Level level);
  // From what `starhop solve` wrote. Throws InputError if the file is damaged.
  static Entrant<ChineseCheckers> perfect_entrant(const Path& file);

  // Drawn uniformly from the moves that advance, or from all if none does.
  static checkers::Move opening_move(const ChineseCheckers& position, Rng& rng);
  static auto wrap_search(std::unique_ptr<Player<ChineseCheckers>> search, const SearchSettings& settings) {
    if (settings.trades) search = checkers::with_trades(std::move(search));
    if (settings.finisher) search = checkers::with_finisher(std::move(search));
    return search;
  }

  // Moves that stop in another seat's point, as `house` and `ccerl` allow. A network trained under the standard rules
  // has never seen a marble there, and its guesses would draw the search in.
  static void drop_detours(const ChineseCheckers& position, ChineseCheckers::MoveList& moves) {
    if (!may_stop_anywhere(position.rules())) return;
    const int home = position.home(position.to_move());
    size_t kept = 0;
    for (const checkers::Move move : moves)
      if (checkers::is_on_way(home, move.to)) moves[kept++] = move;
    if (kept > 0) moves.resize(kept);
  }
};

}  // namespace starhop
