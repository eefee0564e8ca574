#include "train/selfplay/interleave.h"

#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <boost/context/fiber.hpp>
#include <boost/context/protected_fixedsize_stack.hpp>
#include <deque>

#include "core/support/files.h"
#include "core/support/stopwatch.h"
#include "search/network/batch_evaluator.h"

namespace starhop {
namespace {

using boost::context::fiber;

// Runs some work, and stops wherever that waits for a model.
class GameFiber final : public EvaluationQueue {
 public:
  explicit GameFiber(std::function<void()> work)
      : fiber_(std::allocator_arg, boost::context::protected_fixedsize_stack(kStackBytes),
               [this, work = std::move(work)](fiber&& scheduler) {
                 scheduler_ = std::move(scheduler);
                 try {
                   work();
                 } catch (const std::exception&) {  // Boost unwinds a fiber with an exception of another kind
                   failure_ = std::current_exception();
                 }
                 return std::move(scheduler_);
               }) {}
  GameFiber(const GameFiber&) = delete;
  GameFiber& operator=(const GameFiber&) = delete;

  // The one that is running on this thread, if any.
  static const GameFiber* running() { return static_cast<const GameFiber*>(current); }

  // Until it waits again, or ends.
  void resume() {
    current = this;
    since_resumed_.restart();
    fiber_ = std::move(fiber_).resume();
    seconds_ += since_resumed_.seconds();
    current = nullptr;
    if (failure_) std::rethrow_exception(failure_);
  }

  bool has_ended() const { return !fiber_; }
  const BatchEvaluator* model() const { return model_; }
  EvaluationBatch& batch() const { return *batch_; }

  double seconds() const { return seconds_ + since_resumed_.seconds(); }
  void add_seconds(double seconds) { seconds_ += seconds; }

 private:
  static constexpr size_t kStackBytes = 8 * kMebibyte;  // as a thread's, and only what is touched takes memory

  void wait_for(const BatchEvaluator& model, EvaluationBatch& batch) override {
    model_ = &model;
    batch_ = &batch;
    scheduler_ = std::move(scheduler_).resume();
  }

  const BatchEvaluator* model_ = nullptr;
  EvaluationBatch* batch_ = nullptr;
  std::exception_ptr failure_;
  Stopwatch since_resumed_;
  double seconds_ = 0;
  fiber scheduler_;
  fiber fiber_;  // last, since to destroy it unwinds work that uses the rest
};

// Games that search together, and then wait together.
class Lane {
 public:
  Lane() = default;
  Lane(const Lane&) = delete;
  Lane& operator=(const Lane&) = delete;
  ~Lane() {
    try {
      evaluation_.wait();
    } catch (...) {  // NOLINT(bugprone-empty-catch): another exception is on its way already
    }
  }

  void add(std::function<void()> work) { fibers_.emplace_back(std::move(work)); }

  // Takes each game on to its next wait, and starts their evaluation. Returns false once they have all ended.
  bool advance() {
    evaluation_.wait();
    waiting_.clear();
    for (GameFiber& game : fibers_) {
      if (!game.has_ended()) game.resume();
      if (!game.has_ended()) waiting_.push_back(&game);
    }
    if (waiting_.empty()) return false;
    evaluation_.run([this] { evaluate(); });
    return true;
  }

 private:
  void evaluate() {
    for (std::span rest(waiting_); !rest.empty();) {
      const BatchEvaluator* model = rest[0]->model();
      const size_t others =
          std::ranges::partition(rest, [&](const GameFiber* game) { return game->model() == model; }).size();
      evaluate(*model, rest.first(rest.size() - others));
      rest = rest.last(others);
    }
  }

  void evaluate(const BatchEvaluator& model, std::span<GameFiber* const> games) {
    const Stopwatch stopwatch;
    merged_.clear();
    for (const GameFiber* game : games) merged_.append(game->batch());
    model.evaluate(merged_);
    const double seconds_each = stopwatch.seconds() / static_cast<double>(merged_.size());

    size_t first = 0;
    for (GameFiber* game : games) {
      merged_.copy_answers_to(game->batch(), first);
      game->add_seconds(seconds_each * static_cast<double>(game->batch().size()));
      first += game->batch().size();
    }
  }

  std::deque<GameFiber> fibers_;
  std::vector<GameFiber*> waiting_;
  EvaluationBatch merged_;
  // If the caller's own work were cancelled, a bound context would skip evaluations without a word.
  tbb::task_group_context context_{tbb::task_group_context::isolated};
  tbb::task_group evaluation_{context_};
};

}  // namespace

void interleave(size_t count, size_t at_once, const std::function<void(size_t)>& play) {
  size_t next = 0;
  const auto play_the_rest = [&] {
    while (next < count) play(next++);
  };
  if (std::min(count, at_once) <= 1) return play_the_rest();

  // While it waits for a model, this thread must not take up somebody else's long task.
  tbb::this_task_arena::isolate([&] {
    std::array<Lane, 2> lanes;
    for (size_t i = 0; i < std::min(count, at_once); ++i) lanes[i % lanes.size()].add(play_the_rest);
    for (bool is_going = true; is_going;) {
      is_going = false;
      for (Lane& lane : lanes) is_going |= lane.advance();
    }
  });
}

double game_seconds() {
  static const Stopwatch kSinceStart;
  const GameFiber* game = GameFiber::running();
  return game != nullptr ? game->seconds() : kSinceStart.seconds();
}

}  // namespace starhop
