#include "search/chinese_checkers/finisher.h"

#include <deque>
#include <queue>
#include <unordered_set>

#include "core/chinese_checkers/destinations.h"

namespace starhop::checkers {
namespace {

// Roughly the steps that it would take to fill the empty holes of the mover's target with its nearest marbles.
int steps_to_fill(const Position& position) {
  constexpr int kHoleCost = 2;
  const int seat = position.to_move();
  std::array<int, kMarbles> outside;
  outside.fill(kLongestDistance);
  size_t count = 0;
  for (const Cell cell : position.marbles(seat))
    if (position.distance(seat, cell) > kTargetDepth) outside[count++] = position.distance(seat, cell);
  std::ranges::sort(outside);
  int steps = 0;
  size_t holes = 0;
  for (int parity = 0; parity < kClasses; ++parity) {
    for (uint64_t empty = kWithin[position.home(seat)][parity][kTargetDepth] & ~position.occupied()[parity]; empty != 0;
         empty &= empty - 1)
      steps += kHoleCost + outside[holes++] - position.distance(seat, 64 * parity + std::countr_zero(empty));
  }
  return steps;
}

Position after(Position position, Move move) {
  position.play(move);
  position.give_turn_to(position.last_mover());
  return position;
}

// Best-first search with the others standing still. Returns the moves to a win, or to the most progress that it found,
// from the last to the first.
std::vector<Move> make_plan(const Position& start, const Limits& limits) {
  constexpr int kNodeCost = 6;  // in positions scored by a network
  constexpr size_t kRoom = 200'000;
  struct Node {
    Position position;
    size_t parent;
    Move move;
    int depth;
    int steps;
  };
  Budget budget(limits, 200);
  budget.require_effort_limit();
  std::deque<Node> nodes = {{start, 0, kPass, 0, steps_to_fill(start)}};
  std::unordered_set<uint64_t> seen = {start.hash()};
  std::priority_queue<std::pair<int, size_t>> open;
  open.emplace(0, 0);
  size_t best = 0;
  while (!open.empty() && nodes[best].steps > 0 && nodes.size() < kRoom && !budget.spent()) {
    const size_t parent = open.top().second;
    open.pop();
    Position::MoveList moves;
    nodes[parent].position.legal_moves(moves);
    budget.count(kNodeCost * moves.size());
    for (const Move move : moves) {
      const Position next = after(nodes[parent].position, move);
      const bool lets_another_win = !next.has_finished(start.to_move()) && Position::judge({&next, 1}).over();
      if (lets_another_win || !seen.insert(next.hash()).second) continue;
      const Node& node = nodes.emplace_back(next, parent, move, nodes[parent].depth + 1, steps_to_fill(next));
      open.emplace(-node.depth - 3 * node.steps, nodes.size() - 1);
      if (node.steps < nodes[best].steps) best = nodes.size() - 1;
    }
  }
  std::vector<Move> plan;
  for (; best != 0; best = nodes[best].parent) plan.push_back(nodes[best].move);
  return plan;
}

std::vector<MoveCode> idle_moves(const Position& position) {
  Position::MoveList moves;
  position.legal_moves(moves);
  std::vector<MoveCode> idle;
  for (const Move move : moves)
    if (position.distance(position.to_move(), move.to) >= position.distance(position.to_move(), move.from))
      idle.push_back(Position::encode(move));
  return idle;
}

class Finisher final : public Player<Position> {
 public:
  explicit Finisher(std::unique_ptr<Player<Position>> search) : search_(std::move(search)) {}

  void new_game() override {
    search_->new_game();
    last_ply_ = INT32_MAX;
  }

  std::optional<SeatScores> values(const Position& position) override { return search_->values(position); }

  const Verdict<Position>& choose(Line<Position>& line, const Limits& limits, Rng& rng) override {
    const Position position = line.position();
    note_progress(position);
    search_->on_progress = on_progress;
    if (!limits.banned.empty()) return search_->choose(line, limits, rng);
    if (pushes_ >= kMostPushes) return follow_plan(line, limits, rng);
    if (turns_without_progress_ < (pushes_ == 0 ? kPatience : kPatienceOncePushed))
      return search_->choose(line, limits, rng);

    // In a stand-off the search still knows best which marble to give way with.
    ++pushes_;
    const std::vector<MoveCode> idle = idle_moves(position);
    Limits advancing = limits;
    advancing.banned = idle;
    return search_->choose(line, advancing, rng);
  }

 private:
  // In turns without progress. The first is long enough to leave a deliberate block alone.
  static constexpr int kPatience = 12;
  static constexpr int kPatienceOncePushed = 4;
  static constexpr int kMostPushes = 8;

  const Verdict<Position>& follow_plan(Line<Position>& line, const Limits& limits, Rng& rng) {
    const Position position = line.position();
    Limits half = limits;
    half.movetime /= 2;
    if (plan_.empty() || !position.is_legal(plan_.back())) plan_ = make_plan(position, half);
    if (plan_.empty()) return search_->choose(line, half, rng);
    verdict_ = search_->choose(line, {.depth = 1}, rng);
    if (!is_win(verdict_.score())) choose_instead(plan_.back());
    plan_.pop_back();
    return verdict_;
  }

  // The search may have left it out.
  void choose_instead(Move move) {
    const size_t found = std::ranges::find(verdict_.moves, move) - verdict_.moves.begin();
    if (found < verdict_.moves.size()) verdict_.best = found;
    verdict_.moves[verdict_.best] = move;
  }

  // An engine is not told when a new game begins, so it looks at the ply.
  void note_progress(const Position& position) {
    const bool is_next_turn =
        position.ply() > last_ply_ && position.ply() <= last_ply_ + position.seats() && position.to_move() == seat_;
    int total = 0;
    for (const Cell cell : position.marbles(position.to_move())) total += position.distance(position.to_move(), cell);
    if (!is_next_turn) {
      plan_.clear();
      pushes_ = 0;
    }
    if (!is_next_turn || total < least_total_) {
      least_total_ = total;
      turns_without_progress_ = 0;
    } else {
      ++turns_without_progress_;
    }
    last_ply_ = position.ply();
    seat_ = position.to_move();
  }

  std::unique_ptr<Player<Position>> search_;
  int last_ply_ = INT32_MAX;
  int seat_ = kNoSeat;
  int least_total_ = 0;
  int turns_without_progress_ = 0;
  int pushes_ = 0;  // turns on which the search was made to advance
  std::vector<Move> plan_;
  Verdict<Position> verdict_;
};

}  // namespace

std::unique_ptr<Player<Position>> with_finisher(std::unique_ptr<Player<Position>> search) {
  return std::make_unique<Finisher>(std::move(search));
}

}  // namespace starhop::checkers
