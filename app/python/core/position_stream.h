#pragma once

#include "app/python/core/bindings.h"
#include "search/games.h"
#include "search/network/network_evaluator.h"
#include "train/dataset/samples.h"
#include "train/dataset/shuffled_games.h"

namespace starhop {

struct StreamSettings {
  bool for_values;  // the samples that `train` learns from, in place of each position with its move
  float lambda;
  double validation;
  bool held_out;
  uint64_t seed;
  Part part;  // of the row groups
  Part rank;  // of each batch. Every rank draws the same rows, so all have the same number of batches.
  bool policies;
};

// One pass over a dataset's positions, in random order and constant memory. Games come shuffled, and their positions
// wait in a buffer from which they are drawn at random.
class PositionStream {
 public:
  struct Batch {
    NewArray<uint8_t> observations;
    NewArray<int16_t> labels;
    NewArray<float> policies;  // with no columns, unless they were asked for
  };

  virtual ~PositionStream() = default;
  // Has no rows at the end.
  virtual Batch next(size_t size) = 0;
};

template <Game G>
class StreamOf final : public PositionStream {
 public:
  // The dataset must outlive this.
  StreamOf(const Dataset& dataset, const BoardLayout& layout, const StreamSettings& settings)
      : layout_(layout),
        settings_(settings),
        games_(dataset, settings.seed, settings.validation, {layout.seats}, settings.policies),
        sampler_({}, layout, settings.lambda),
        samples_({sampler_.shape().most_features, settings.for_values ? sampler_.shape().values : kPositionLabels}),
        rng_(settings.seed, ~settings.part.number) {}

  Batch next(size_t size) override {
    constexpr size_t kBuffered = 1 << 17;
    const auto [rank, ranks] = settings_.rank;
    size *= ranks;
    while (samples_.size() < kBuffered + size && add_game()) {
    }
    size = std::min(size, samples_.size());
    // The samples drawn are gathered at the end first, in a loop simple enough to overlap its cache misses.
    size_t left = samples_.size();
    for (size_t i = 0; i < size; ++i, --left) samples_.swap(rng_.below(left), left - 1);

    // Samples too few to go round are dropped.
    const size_t own = std::cmp_less(size, ranks) ? 0 : settings_.rank.games_of(static_cast<int64_t>(size));
    const size_t actions = settings_.policies ? layout_.actions() : 0;
    Batch batch{NewArray<uint8_t>(layout_.observation_shape(own)), NewArray<int16_t>({own, samples_.shape().values}),
                NewArray<float>({own, actions})};
    std::fill_n(batch.policies[0], own * actions, 0);
    for (size_t i = 0; i < own; ++i) {
      const Sample sample = samples_[left + i * ranks + rank];
      layout_.write_observation(sample.features, batch.observations[i]);
      std::ranges::copy(sample.values, batch.labels[i]);
      for (const auto [action, probability] : sample.policy)
        batch.policies[i][action] = static_cast<float>(probability) / PolicyEntry::kCertain;
    }
    samples_.resize(left);
    return batch;
  }

 private:
  static constexpr size_t kPositionLabels = 4;

  bool add_game() {
    while (window_.empty() && next_window_ < games_.windows_in_epoch())
      window_ = games_.read_window(next_window_++, settings_.held_out, settings_.part);
    if (window_.empty()) return false;
    if (settings_.for_values) {
      const SampleBuffer added = sampler_(window_.back());
      samples_.copy_from(added, 0, added.size(), samples_.size());
    } else {
      add_positions(window_.back());
    }
    window_.pop_back();
    return true;
  }

  void add_positions(const GameRecord& game) {
    require_board_of_game(game.rules, layout_);
    const size_t first = samples_.size();
    samples_.resize(first + game.moves.size());
    replay_game<G>(game, [&](size_t number, const G& before, G::Move move, const G& /*after*/) {
      Encoding<G>::observe(before, before.to_move(), samples_.features(first + number));
      // A row of a table of positions has these as tags.
      const auto tagged = [&](std::string_view name, int usual) {
        return game.tag(name).and_then(to_number<int>).value_or(usual);
      };
      const int outcome = tagged(kOutcomeTag, game.outcome[before.to_move()]);
      const int moves_left =
          std::clamp<int>(tagged(kMovesLeftTag, game.decided_at - static_cast<int>(number)), INT16_MIN, INT16_MAX);
      int16_t* labels = samples_.values(first + number);
      for (const int label : {action_of(layout_, before, move), int{game.values[number]}, outcome, moves_left})
        *labels++ = static_cast<int16_t>(label);
      if (settings_.policies) write_policy(game, number, before, samples_.policy(first + number));
    });
  }

  const BoardLayout& layout_;
  StreamSettings settings_;
  ShuffledGames games_;
  Sampler<G> sampler_;
  SampleBuffer samples_;
  Rng rng_;
  int64_t next_window_ = 0;
  std::vector<GameRecord> window_;
};

}  // namespace starhop
