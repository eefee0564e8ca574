#pragma once

#include <future>

#include "search/player.h"

namespace starhop {

// Several threads on one move. All search the same position and help each other through a shared table (lazy SMP), and
// the first one's result counts.
template <Game G>
class LazySmp final : public Player<G> {
 public:
  explicit LazySmp(Workers<G> workers) : workers_(std::move(workers)) {}

  void new_game() override {
    for (const auto& worker : workers_) worker->new_game();
  }

  std::optional<SeatScores> values(const G& position) override { return workers_[0]->values(position); }

  const SearchResult<G>& choose(PositionHistory<G>& history, const Limits& limits, Rng& rng) override {
    std::atomic<bool> done = false;
    const Limits until_done{.nodes = kMostNodes, .stop = &done, .banned = limits.banned};
    std::vector<std::future<int64_t>> helpers;
    // Set however this ends, before the helpers are waited for.
    std::unique_ptr<std::atomic<bool>, decltype([](auto* flag) { *flag = true; })> finish(&done);
    for (const auto& worker : std::span(workers_).subspan(1)) {
      helpers.push_back(std::async(std::launch::async, [&, own_history = history, own_rng = Rng(rng.next())]() mutable {
        return worker->choose(own_history, until_done, own_rng).nodes;
      }));
    }
    workers_[0]->on_progress = this->on_progress;
    result_ = workers_[0]->choose(history, limits, rng);
    finish.reset();
    for (auto& helper : helpers) result_.nodes += helper.get();
    return result_;
  }

 private:
  Workers<G> workers_;
  SearchResult<G> result_;
};

}  // namespace starhop
