// Easy, Normal and Hard. They are the yardstick, so how they choose must never change, and they share nothing with the
// searches that get tuned.
#include "search/searches/scored_move.h"
#include "search/xiangqi/traits.h"

namespace starhop::xiangqi {
namespace {

constexpr std::array kDepthOfLevel = {1, 2, 4};
constexpr int kCapturePlies = 8;

Score material(const Position& position) {
  Score lead = 0;
  for (Slot slot = 0; slot < kNoSlot; ++slot) {
    const Square square = position.square_of(slot);
    const int value = square == kNoSquare ? 0 : worth(kind_of(slot), side_of(slot), square);
    lead += side_of(slot) == position.to_move() ? value : -value;
  }
  return lead;
}

// Plain alpha-beta over material. The order of the moves changes its speed and never its answer.
class MaterialSearch {
 public:
  explicit MaterialSearch(PositionHistory<Position>& history) : history_(history) {
    history.reserve_ahead(kLongestLine);
  }

  Score search(int depth, int ply, Score alpha, Score beta) {
    const Position& position = history_.position();
    if (depth == -kCapturePlies) return material(position);
    Position::MoveList moves;
    Score best = ply - kWinScore;
    if (depth > 0 || position.in_check()) {
      position.legal_moves(moves);
    } else {
      if (best = material(position); best >= beta) return best;
      position.captures(moves);
    }
    return best_of(moves, best, depth, ply, alpha, beta);
  }

  Score best_of(const Position::MoveList& moves, Score best, int depth, int ply, Score alpha, Score beta) {
    const Position& position = history_.position();
    StackList<ScoredMove<Position>, Position::MoveList::kCapacity> options;
    for (const Move move : moves) options.push_back({urgency(position, move, ply), move});
    for (size_t i = 0; i < options.size() && best < beta; ++i) {
      const Move move = pick_best(options, i).move;
      best = std::max(best, score_of_move(move, depth, ply, std::max(alpha, best), beta));
      if (best >= beta && position.captured_worth(move) == 0) killers_[ply] = move;
    }
    return best;
  }

  Score score_of_move(Move move, int depth, int ply, Score alpha, Score beta) {
    history_.play(move);
    const bool repeats = Position::cycle_length(history_.positions(), 1) > 0;
    const Score score = repeats ? 0 : -search(depth - 1, ply + 1, -beta, -alpha);
    history_.undo();
    return score;
  }

 private:
  static constexpr int kLongestLine = kDepthOfLevel.back() + kCapturePlies + 1;

  Score urgency(const Position& position, Move move, int ply) const {
    const int captured = position.captured_worth(move);
    return captured > 0 ? captured - kind_of(position.slot_at(move.from)) : move == killers_[ply];
  }

  PositionHistory<Position>& history_;
  std::array<Move, kLongestLine> killers_{};
};

class ReferencePlayer final : public Player<Position> {
 public:
  explicit ReferencePlayer(Level level) : level_(level) {}

  // The first of the shuffled moves that reaches the best score is a uniform draw among those that do.
  const SearchResult<Position>& choose(PositionHistory<Position>& history, const Limits& limits, Rng& rng) override {
    history.position().legal_moves(result_.moves);
    remove_banned(history.position(), limits, result_.moves);
    rng.shuffle(result_.moves);
    result_.best = 0;
    if (level_ == Level::kEasy && rng.below(2) == 0) return result_;
    const int depth = kDepthOfLevel[static_cast<int>(level_)];
    MaterialSearch search(history);
    const Score top = search.best_of(result_.moves, -kInfinity, depth, 0, -kInfinity, kInfinity);
    while (search.score_of_move(result_.move(), depth, 0, top - 1, top) < top) ++result_.best;
    return result_;
  }

 private:
  const Level level_;
  SearchResult<Position> result_;
};

}  // namespace
}  // namespace starhop::xiangqi

namespace starhop {

std::unique_ptr<Player<Xiangqi>> GameTraits<Xiangqi>::make_reference(Level level) {
  return std::make_unique<xiangqi::ReferencePlayer>(level);
}

xiangqi::Move GameTraits<Xiangqi>::opening_move(const Xiangqi& position, Rng& rng) {
  Xiangqi::MoveList moves;
  MoveScores<Xiangqi> quiet;
  position.legal_moves(moves);
  for (size_t i = 0; i < moves.size(); ++i) quiet[i] = position.captured_worth(moves[i]) == 0;
  return moves[draw_best({quiet.data(), moves.size()}, rng)];
}

bool GameTraits<Xiangqi>::is_even(PositionHistory<Xiangqi>& history) {
  constexpr Score kMargin = 10;
  const int depth = xiangqi::kDepthOfLevel.back();
  return std::abs(xiangqi::MaterialSearch(history).search(depth, 0, -kMargin - 1, kMargin + 1)) <= kMargin;
}

}  // namespace starhop
