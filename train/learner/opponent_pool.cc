#include "train/learner/opponent_pool.h"

#include <nlohmann/json.hpp>

#include "core/support/random.h"

namespace starhop {
namespace {

constexpr uint64_t kPoolStream = 103;  // of the run's seed

}  // namespace

OpponentPool::OpponentPool(const TrainConfig& config, int seats)
    : entries_(config.pool(seats)),
      exponent_(config.selfplay.opponents.empty() ? 0 : config.selfplay.prioritise),
      seats_(seats),
      seed_(Rng(config.job.seed, kPoolStream).next() + seats) {}

// 1 for an equal, and more for an opponent that usually finishes ahead.
double OpponentPool::priority(const std::string& name) const {
  const auto found = records_.find(name);
  const auto [points, games] = found == records_.end() ? std::array<double, 2>{} : found->second;
  const double score = (points + 1) / (games + 2);  // with a win and a loss added, so that none is ever dropped
  return std::pow(2 * (1 - score), exponent_);
}

void OpponentPool::prepare(std::span<const Opponent> snapshots) {
  opponents_.clear();
  std::vector<double> weights = {entries_.empty() ? 1.0 : 0.0};
  const auto add = [&](const Opponent& opponent, double weight) {
    opponents_.push_back(opponent);
    weights.push_back(weight * priority(opponent.name));
  };
  for (const PoolEntry& entry : entries_) {
    if (entry.is_fixed()) {
      add({entry.player}, entry.weight);
    } else if (entry.player == PoolEntry::kSelf || snapshots.empty()) {
      weights[0] += entry.weight;
    } else {
      for (const Opponent& snapshot : snapshots) add(snapshot, entry.weight / static_cast<double>(snapshots.size()));
    }
  }
  std::partial_sum(weights.begin(), weights.end(), weights.begin());
  cumulative_weights_ = std::move(weights);
}

Seating OpponentPool::draw(int64_t game) const {
  Seating seating{};
  Rng rng(seed_, game);
  for (int seat = 0; seat < seats_ && !opponents_.empty(); ++seat) {
    if (seat == game % seats_) continue;
    const double point = rng.unit() * cumulative_weights_.back();
    seating[seat] = std::ranges::lower_bound(cumulative_weights_, point) - cumulative_weights_.begin();
  }
  return seating;
}

OpponentPool::Results OpponentPool::results_of(const GameRecord& game, const Seating& seating) const {
  const auto place = [&](int seat) {
    const int32_t finish = game.finished_at[seat] == kNull<int32_t> ? INT32_MAX : game.finished_at[seat];
    return std::pair(-game.outcome[seat], finish);
  };
  const auto own = place(game.index % seats_);
  Results results{seating};
  for (int seat = 0; seat < seats_; ++seat)
    results.scores[seat] = own < place(seat) ? 1 : own == place(seat) ? 0.5F : 0;
  return results;
}

void OpponentPool::record(std::span<const Results> games, const ProcessGroup& group) {
  constexpr double kGamesRemembered = 1000;  // the network changes, and older results say little of it
  if (opponents_.empty()) return;
  std::vector<double> totals(2 * (opponents_.size() + 1));
  for (const Results& game : games) {
    for (int seat = 0; seat < seats_; ++seat) {
      totals[2 * game.seating[seat]] += game.scores[seat];
      ++totals[2 * game.seating[seat] + 1];
    }
  }
  group.all_reduce(totals);
  for (size_t i = 0; i < opponents_.size(); ++i) {
    auto& [points, played] = records_[opponents_[i].name];
    points += totals[2 * i + 2];
    played += totals[2 * i + 3];
    const double kept = kGamesRemembered / std::max(played, kGamesRemembered);
    points *= kept;
    played *= kept;
  }
}

nlohmann::json OpponentPool::state() const { return records_; }

void OpponentPool::restore(const nlohmann::json& state) { state.get_to(records_); }

}  // namespace starhop
