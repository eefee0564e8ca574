#include "train/selfplay/job_list.h"

#include <tbb/parallel_for.h>

#include "train/selfplay/interleave.h"
#include "train/selfplay/pipeline.h"

namespace starhop {

void JobList::add_games(int64_t games, int at_once, std::function<void(int64_t)> play) {
  const auto shared = std::make_shared<const std::function<void(int64_t)>>(std::move(play));
  const int64_t groups = (games + at_once - 1) / at_once;
  for (int64_t group = 0; group < groups; ++group) {
    const int64_t first = games * group / groups;
    const size_t count = games * (group + 1) / groups - first;
    add([=] { interleave(count, count, [&](size_t game) { (*shared)(first + static_cast<int64_t>(game)); }); });
  }
}

void JobList::run() const {
  std::atomic<size_t> next = 0;
  tbb::parallel_for(0, ThreadLimit::current(), [&](int /*thread*/) {
    try {
      for (size_t job = next++; job < jobs_.size(); job = next++) jobs_[job]();
    } catch (...) {
      next = jobs_.size();
      throw;
    }
  });
}

}  // namespace starhop
