// It wins as soon as it can, loses as late as it can, and chooses at random among equal moves.
#include "search/best_lines.h"
#include "search/chinese_checkers/solution.h"
#include "search/chinese_checkers/traits.h"

namespace starhop {
namespace checkers {
namespace {

class PerfectPlayer final : public Player<Position> {
 public:
  explicit PerfectPlayer(std::shared_ptr<const Solution> solution) : solution_(std::move(solution)) {}

  const SearchResult<Position>& choose(PositionHistory<Position>& history, const Limits& limits, Rng& rng) override {
    history.position().legal_moves(result_.moves);
    remove_banned(history.position(), limits, result_.moves);
    for (size_t i = 0; i < result_.moves.size(); ++i) result_.scores[i] = score_of_move(history, result_.moves[i]);
    result_.best = draw_best({result_.scores.data(), result_.moves.size()}, rng);
    result_.nodes = std::ssize(result_.moves);
    result_.pv.clear();
    result_.other_pvs.clear();
    if (limits.wants_pv) write_pvs(result_, limits.lines, [&](Move move, auto& pv) { follow(history, move, pv); });
    return result_;
  }

  std::optional<SeatScores> values(const Position& position) override {
    const Result result = Position::judge({&position, 1});
    const Score own = result.over() ? score_of(result, position.to_move(), 0) : solution_->score(position);
    return position.to_move() == 0 ? SeatScores{own, -own} : SeatScores{-own, own};
  }

 private:
  // The game so far may make it a third repetition.
  Score score_of_move(PositionHistory<Position>& history, Move move) const {
    history.play(move);
    const Result result = history.result();
    const Score score =
        result.over() ? score_of(result, history.position().last_mover(), 1) : -solution_->score(history.position(), 1);
    history.undo();
    return score;
  }

  void follow(PositionHistory<Position>& history, Move move, auto& pv) const {
    const size_t root = history.length();
    for (history.play(move); !history.result().over() && pv.size() < kMaxDepth; history.play(move)) {
      Position::MoveList moves;
      history.position().legal_moves(moves);
      move = std::ranges::max(moves, {}, [&](Move next) { return score_of_move(history, next); });
      pv.push_back(move);
    }
    history.rewind(root);
  }

  std::shared_ptr<const Solution> solution_;
  SearchResult<Position> result_{.scored = true, .is_exact = true, .depth = 1};
};

Position draw_position(Rules rules, Rng& rng) {
  const Board& board = Variant::of(rules).board;
  std::string holes = std::string(board.marbles, '0') + std::string(board.marbles, '1');
  holes.resize(board.holes, '.');
  while (true) {
    rng.shuffle(holes);
    const Position position = Position::parse(fmt::format("{} {}", holes, rng.below(2)), rules);
    if (!Position::judge({&position, 1}).over()) return position;
  }
}

}  // namespace
}  // namespace checkers

Entrant<ChineseCheckers> GameTraits<ChineseCheckers>::perfect_entrant(const Path& file) {
  const auto solution = std::make_shared<const checkers::Solution>(file);
  return {.make = [solution] { return std::make_unique<checkers::PerfectPlayer>(solution); },
          .reads_history = true,
          .scoring = Scoring::kEverySeat,
          .draw_position = std::bind_front(checkers::draw_position, solution->rules())};
}

}  // namespace starhop
