#pragma once

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_pipeline.h>

#include <functional>
#include <optional>

#include "core/support/interrupt.h"
#include "train/selfplay/game_record.h"

namespace starhop {

// While this lives, the process works on at most this many threads. 0 is one for each core.
class ThreadLimit {
 public:
  explicit ThreadLimit(int threads)
      : control_(tbb::global_control::max_allowed_parallelism,
                 threads > 0 ? threads : tbb::info::default_concurrency()) {}

  static int current() {
    const size_t allowed = tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism);
    return std::min(static_cast<int>(allowed), tbb::info::default_concurrency());
  }

 private:
  tbb::global_control control_;
};

// Runs work() in parallel on what next() gives until that is empty, and hands the results to take() in order. next()
// and take() each run on one thread at a time. At most `backlog` items a thread are held.
template <class Next, class Work, class Take>
void run_in_order(int backlog, Next next, Work work, Take take) {
  using Item = std::invoke_result_t<Next>::value_type;
  using Done = std::invoke_result_t<Work, Item>;
  const auto source = [&](tbb::flow_control& control) {
    std::optional<Item> item = next();
    if (!item) control.stop();
    return std::move(item).value_or(Item{});
  };
  tbb::parallel_pipeline(static_cast<size_t>(backlog) * ThreadLimit::current(),
                         tbb::make_filter<void, Item>(tbb::filter_mode::serial_in_order, source) &
                             tbb::make_filter<Item, Done>(tbb::filter_mode::parallel, work) &
                             tbb::make_filter<Done, void>(tbb::filter_mode::serial_in_order, take));
}

// Calls work(0) to work(count - 1) on any threads that are idle. The caller does nothing else meanwhile, and every call
// is made even if the task that it belongs to has been cancelled.
void share_out(size_t count, const std::function<void(size_t)>& work);

// Plays games `first` to `end` in parallel, and hands them to take() in order until it returns false. If the process
// is interrupted, take() has had an unbroken run of games when this throws Interrupted. Each thread interleaves so many
// games at once.
void generate_games(int64_t first, int64_t end, const std::function<GameRecord(int64_t)>& play,
                    const std::function<bool(GameRecord&)>& take, int games_at_once = 1);

}  // namespace starhop
