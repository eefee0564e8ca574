#pragma once

#include "train/arena/schedule.h"
#include "train/config/train_config.h"
#include "train/dataset/sample_buffer.h"
#include "train/dataset/sample_spec.h"
#include "train/learner/opponent_pool.h"
#include "train/selfplay/tally.h"

namespace starhop {

// All that training needs to know of a game, at one number of seats. Any thread may use it.
class GameAdapter {
 public:
  using PlayGame = std::function<GameRecord(int64_t index, const Seating& seating)>;
  using ScoreGame = std::function<SeatSet(int64_t index)>;

  // The config must outlive the adapter. Throws InputError if one of its players cannot play.
  static std::unique_ptr<const GameAdapter> of(const TrainConfig& config, int seats, const SampleSpec& samples);

  virtual ~GameAdapter() = default;

  virtual int seats() const = 0;
  // The network that ships for this game and number of seats, or null.
  virtual SharedModel shipped_model() const = 0;

  // How many games of self-play, or of a match, a thread should interleave.
  virtual int games_at_once() const = 0;

  virtual SampleShape sample_shape() const = 0;
  virtual SampleBuffer samples(const GameRecord& game, SeatSet movers) const = 0;

  // Games between untrained models would never end, so with no model the game's warm-up player takes its place. In a
  // seating the model is 0, and the opponents follow it.
  virtual PlayGame selfplay(const SharedModel& model, std::span<const Opponent> opponents) const = 0;
  // Finishes a stored race that stopped at its first win, as selfplay() would. Without the other seats' last moves, a
  // network does not learn what a straggler costs.
  virtual std::function<GameRecord(GameRecord)> play_on(const SharedModel& model) const = 0;

  // Game `index` of a match between two models, or one and League::baseline() for none, with the search that rates
  // snapshots.
  virtual ScoreGame match(const std::array<SharedModel, 2>& players, const Schedule& schedule, uint64_t seed) const = 0;
  struct Strength {
    std::vector<Tally> tallies;
    std::optional<Accuracy> uniform_accuracy;
  };

  // Against Easy, Normal, Hard and the solution if there is one, and if it is final against the target of a best
  // response.
  virtual Strength rate(const Model& model, std::string_view search, int games, uint64_t seed, bool is_final,
                        const std::function<void()>& on_game) const = 0;
};

}  // namespace starhop
