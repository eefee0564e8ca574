#include "search/chinese_checkers/solitaire.h"

#include <unordered_set>

#include "search/chinese_checkers/hand_evaluator.h"

namespace starhop::checkers {
namespace {

uint64_t formation_of(const Position& position, int seat) {
  uint64_t key = 0;
  for (const Cell cell : position.marbles(seat)) key += scramble(cell);
  return key;
}

// By slot. Other seats' marbles count towards filling the target, so as many of the rearmost need hardly hurry.
std::array<int, kMarbles> marble_weights(const Position& position) {
  constexpr int kNeededWeight = 8;
  const int seat = position.to_move();
  int strangers = 0;
  for (int other = 0; other < position.seats(); ++other)
    for (const Cell cell : position.marbles(other))
      strangers += other != seat && position.distance(seat, cell) <= kTargetDepth;

  std::array<int, kMarbles> slots;
  std::iota(slots.begin(), slots.end(), 0);
  std::ranges::sort(slots, {}, [&](int slot) {
    const Cell cell = position.marbles(seat)[slot];
    return std::pair(position.distance(seat, cell), cell);
  });
  std::array<int, kMarbles> weights;
  for (int rank = 0; rank < kMarbles; ++rank)
    weights[slots[rank]] = rank < std::max(kMarbles - strangers, 1) ? kNeededWeight : 1;
  return weights;
}

class BeamSearch {
 public:
  BeamSearch(std::span<const Position> history, size_t width)
      : seat_(history.back().to_move()), width_(width), weights_(marble_weights(history.back())) {
    for (const Position& position : history) seen_.insert(formation_of(position, seat_));
    beam_.push_back({history.back(), kPass, 0});
  }

  // Goes one move deeper. Returns false once the search is over.
  bool deepen(Budget& budget) {
    list_candidates();
    budget.count(candidates_.size());
    std::vector<Node> next;
    std::ranges::make_heap(candidates_, {}, &Candidate::priority);
    for (; !candidates_.empty() && next.size() < width_; candidates_.pop_back()) {
      std::ranges::pop_heap(candidates_, {}, &Candidate::priority);
      const Node node = play(candidates_.back());
      if (node.position.has_finished(seat_)) {
        best_ = node.first;
        return false;
      }
      const bool lets_another_win = Position::judge({&node.position, 1}).winner != kNoSeat;
      if (!lets_another_win && seen_.insert(formation_of(node.position, seat_)).second) next.push_back(node);
    }
    if (next.empty()) return false;
    if (next[0].gain > best_gain_) std::tie(best_, best_gain_) = std::pair(next[0].first, next[0].gain);
    beam_ = std::move(next);
    return true;
  }

  std::optional<Move> best() const { return best_; }

 private:
  struct Node {
    Position position;
    Move first;  // of the way here
    int gain;
  };

  struct Candidate {
    bool may_win;
    int gain;
    uint32_t parent;
    Move move;

    // A total order, so that ties fall alike with every standard library.
    std::tuple<bool, int, uint32_t, int> priority() const {
      return {may_win, gain, ~parent, 256 * kStar.hole[move.from] + kStar.hole[move.to]};
    }
  };

  void list_candidates() {
    candidates_.clear();
    for (uint32_t parent = 0; parent < beam_.size(); ++parent) {
      const Position& position = beam_[parent].position;
      Position::MoveList moves;
      MoveScores<Position> gains;
      position.legal_moves(moves);
      HandEvaluator::rank_moves(position, moves, gains);
      std::array<uint8_t, kCells> weight_at{};
      for (int slot = 0; slot < kMarbles; ++slot) weight_at[position.marbles(seat_)[slot]] = weights_[slot];
      for (size_t i = 0; i < moves.size(); ++i) {
        const Move move = moves[i];
        const bool fills_target = position.may_win(move) && position.distance(seat_, move.to) <= kTargetDepth &&
                                  position.distance(seat_, move.from) > kTargetDepth;
        candidates_.push_back({fills_target, beam_[parent].gain + weight_at[move.from] * gains[i], parent, move});
      }
    }
  }

  Node play(const Candidate& candidate) const {
    Node node = beam_[candidate.parent];
    node.position.play(candidate.move);
    node.position.give_turn_to(seat_);
    if (node.first == kPass) node.first = candidate.move;
    node.gain = candidate.gain;
    return node;
  }

  const int seat_;
  const size_t width_;
  const std::array<int, kMarbles> weights_;
  std::unordered_set<uint64_t> seen_;
  std::vector<Node> beam_;
  std::vector<Candidate> candidates_;
  std::optional<Move> best_;
  int best_gain_ = INT32_MIN;
};

}  // namespace

std::optional<Move> solitaire_move(std::span<const Position> history, Budget& budget) {
  constexpr int kLeastDepth = 3;  // as with one ply elsewhere, this much is searched however low the limit
  constexpr int kUsualDepth = 8;
  constexpr double kNodesForEachState = 100;  // its moves, and the work of sorting them
  budget.require_effort_limit();
  const double width = std::clamp(budget.expected_nodes() / (kUsualDepth * kNodesForEachState), 8.0, 2048.0);
  BeamSearch search(history, static_cast<size_t>(width));
  for (int depth = 1; depth <= 2 * kUsualDepth && search.deepen(budget); ++depth)
    if (depth >= kLeastDepth && budget.spent()) break;
  return search.best();
}

}  // namespace starhop::checkers
