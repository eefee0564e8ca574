#pragma once

#include <atomic>
#include <cmath>
#include <cstdint>
#include <optional>

#include "core/game.h"
#include "core/support/interrupt.h"
#include "core/support/stopwatch.h"
#include "search/time_manager.h"

namespace starhop {

inline constexpr int kMaxDepth = 100;
inline constexpr int64_t kMostNodes = int64_t{1} << 60;
inline constexpr double kLeastMovetime = 0.01;
inline constexpr double kLongestMovetime = 86'400'000;

// When a search must answer: at the first limit it reaches. Zero means that a limit is not set.
struct Limits {
  // With no limit given it is nodes, not time, so that games are reproducible.
  static constexpr int64_t kDefaultNodes = 50'000;

  int depth = 0;        // plies
  int64_t nodes = 0;    // positions given a score
  double movetime = 0;  // milliseconds
  int simulations = 0;  // of a tree search
  const std::atomic<bool>* stop = nullptr;
  std::span<const MoveCode> banned;  // not to be chosen, unless that leaves no move
  int score_window = 0;              // moves this close to the best need true scores, since one of them will be drawn
  int lines = 1;                     // so many of the best moves need true scores and principal variations
  bool wants_pv = false;             // for a player to whom principal variations are extra work

  // With a game clock, `movetime` is the usual time for a move. A search that manages its time may take up to this.
  double longest_movetime = 0;
  std::span<const GameClock> clocks;             // by seat, for a player that makes its own use of them
  const std::atomic<bool>* pondering = nullptr;  // no limit of effort holds while this is set

  bool any() const { return depth > 0 || nodes > 0 || movetime > 0 || simulations > 0; }
  int deepest() const { return depth > 0 ? depth : kMaxDepth; }

  void think_by(const GameClock& clock, double overhead = GameClock::kUsualOverhead) {
    const auto [usual, longest] = allot_time(clock, overhead);
    movetime = std::clamp(usual, kLeastMovetime, kLongestMovetime);
    longest_movetime = std::clamp(longest, kLeastMovetime, kLongestMovetime);
  }
};

// Keeps one search within its limits.
class Budget {
 public:
  // About how many moves a simulation scores.
  static constexpr double kNodesInSimulation = 60;

  Budget(const Limits& limits, int nodes_between_looks) : limits_(limits), nodes_between_looks_(nodes_between_looks) {
    if (limits.movetime > 0) stopwatch_.emplace();
    if (!limits.any()) limits_.nodes = Limits::kDefaultNodes;
  }

  // For a search that samples, which a depth alone would never end.
  void require_effort_limit() {
    if (limits_.nodes == 0 && limits_.simulations == 0 && !stopwatch_) limits_.nodes = Limits::kDefaultNodes;
  }

  // For a search that decides when to stop, by asking is_time_up() after each iteration.
  void manage_time() { manages_time_ = limits_.longest_movetime > 0; }
  // `difficulty` is the multiple of the usual time that this move deserves.
  bool is_time_up(double difficulty) const {
    return manages_time_ && !is_pondering() && 1000 * stopwatch_->seconds() > difficulty * limits_.movetime;
  }

  void count(size_t nodes) { nodes_ += static_cast<int64_t>(nodes); }
  int64_t nodes() const { return nodes_; }
  int deepest() const { return limits_.deepest(); }
  // About how many nodes there will be time for in a race.
  double expected_nodes() const {
    constexpr double kNodesInMillisecond = 40'000;
    return std::min({limits_.nodes > 0 ? static_cast<double>(limits_.nodes) : HUGE_VAL,
                     limits_.simulations > 0 ? limits_.simulations * kNodesInSimulation : HUGE_VAL,
                     stopwatch_ ? limits_.movetime * kNodesInMillisecond : HUGE_VAL});
  }
  const Limits& limits() const { return limits_; }

  // Cheap enough to call at every node. Throws Interrupted if the process has been told to end.
  bool spent() {
    if (nodes_ >= next_look_) look();
    return spent_;
  }

  // For a tree search that has run so many.
  bool spent(int simulations) {
    return spent() || (limits_.simulations > 0 && simulations >= limits_.simulations && !is_pondering());
  }
  // From 0 to 1, as of the last call to spent().
  double used() const { return used_; }

 private:
  void look() {
    throw_if_interrupted();
    next_look_ = nodes_ + nodes_between_looks_;
    if (limits_.nodes > 0) {
      used_ = static_cast<double>(nodes_) / static_cast<double>(limits_.nodes);
      next_look_ = std::min(next_look_, limits_.nodes);
    }
    if (stopwatch_) used_ = std::max(used_, 1000 * stopwatch_->seconds() / thinking_time());
    spent_ =
        (used_ >= 1 && !is_pondering()) || (limits_.stop != nullptr && limits_.stop->load(std::memory_order_relaxed));
  }

  // A little is kept back for the last nodes and for giving the answer.
  double thinking_time() const {
    const double movetime = manages_time_ ? limits_.longest_movetime : limits_.movetime;
    return movetime - std::min(0.04 * movetime, 2.0);
  }

  bool is_pondering() const {
    return limits_.pondering != nullptr && limits_.pondering->load(std::memory_order_relaxed);
  }

  Limits limits_;
  int nodes_between_looks_;  // at the clock
  std::optional<Stopwatch> stopwatch_;
  int64_t nodes_ = 0;
  int64_t next_look_ = 0;
  double used_ = 0;
  bool spent_ = false;
  bool manages_time_ = false;
};

}  // namespace starhop
