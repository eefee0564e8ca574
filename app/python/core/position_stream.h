#pragma once

#include "app/python/core/bindings.h"
#include "app/python/core/encoding.h"
#include "search/network/network_evaluator.h"
#include "train/dataset/samples.h"
#include "train/dataset/shuffled_games.h"

namespace starhop {

struct StreamSettings {
  int seats;
  bool for_values;  // the samples that `train` learns from, in place of each position with its move
  float lambda;
  double validation;
  bool held_out;
  uint64_t seed;
  Part part;  // of the row groups
  Part rank;  // of each batch. Every rank draws the same rows, so all have the same number of batches.
};

// One pass over a dataset's positions, in random order and constant memory. Games come shuffled, and their positions
// wait in a buffer from which they are drawn at random.
class PositionStream {
 public:
  struct Batch {
    NewArray<uint8_t> observations;
    NewArray<int16_t> labels;
  };

  virtual ~PositionStream() = default;
  // Has no rows at the end.
  virtual Batch next(size_t size) = 0;
};

template <Game G>
class StreamOf final : public PositionStream {
 public:
  // The dataset must outlive this.
  StreamOf(const Dataset& dataset, const StreamSettings& settings)
      : settings_(settings),
        games_(dataset, settings.seed, settings.validation, {settings.seats}),
        shape_(network_shape<G>(settings.seats, {})),
        labels_(settings.for_values ? shape_.outputs() : kPositionLabels),
        rng_(settings.seed, ~settings.part.number) {}

  Batch next(size_t size) override {
    constexpr size_t kBuffered = 1 << 17;
    const size_t length = shape_.active + labels_;
    const auto [rank, ranks] = settings_.rank;
    size *= ranks;
    while (rows_.size() < (kBuffered + size) * length && add_game()) {
    }
    size = std::min(size, rows_.size() / length);
    // The rows drawn are gathered at the end first, in a loop simple enough to overlap its cache misses.
    size_t left = rows_.size() / length;
    for (size_t i = 0; i < size; ++i, --left) {
      const auto drawn = rows_.begin() + rng_.below(left) * length;
      std::swap_ranges(drawn, drawn + length, rows_.begin() + (left - 1) * length);
    }
    // Rows too few to go round are dropped.
    const size_t own = std::cmp_less(size, ranks) ? 0 : settings_.rank.games_of(static_cast<int64_t>(size));
    Batch batch{NewArray<uint8_t>(Encoding<G>::shape(shape_.seats, own)), NewArray<int16_t>({own, labels_})};
    for (size_t i = 0; i < own; ++i) {
      const uint16_t* row = &rows_[(left + i * ranks + rank) * length];
      Encoding<G>::write_inputs(row, shape_.seats, batch.observations[i]);
      std::copy_n(row + shape_.active, labels_, batch.labels[i]);
    }
    rows_.resize(left * length);
    return batch;
  }

 private:
  static constexpr int kPositionLabels = 4;

  bool add_game() {
    while (window_.empty() && next_window_ < games_.windows_in_epoch())
      window_ = games_.read_window(next_window_++, settings_.held_out, settings_.part);
    if (window_.empty()) return false;
    if (settings_.for_values) {
      const Samples samples = samples_of<G>(window_.back(), shape_, settings_.lambda);
      rows_.insert(rows_.end(), samples.begin(), samples.end());
    } else {
      add_positions(window_.back());
    }
    window_.pop_back();
    return true;
  }

  void add_positions(const GameRecord& game) {
    const Encoding<G>& encoding = Encoding<G>::get();
    size_t end = rows_.size();
    rows_.resize(end + game.moves.size() * (shape_.active + labels_));
    replay_game<G>(game, [&](size_t number, const G& before, G::Move move, const G& /*after*/) {
      GameTraits<G>::Inputs::list(before, before.to_move(), &rows_[end]);
      end += shape_.active;
      const int moves_left = std::clamp<int>(game.decided_at - static_cast<int>(number), INT16_MIN, INT16_MAX);
      for (const int label :
           {encoding.action(before, move), int{game.values[number]}, int{game.outcome[before.to_move()]}, moves_left})
        rows_[end++] = static_cast<uint16_t>(label);
    });
  }

  StreamSettings settings_;
  ShuffledGames games_;
  NetworkShape shape_;
  size_t labels_;
  Rng rng_;
  int64_t next_window_ = 0;
  std::vector<GameRecord> window_;
  Samples rows_;
};

}  // namespace starhop
