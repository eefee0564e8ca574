#include "search/network/tensor_file.h"
#include "tests/support/networks.h"
#include "train/dataset/samples.h"
#include "train/learner/game_adapter.h"

namespace starhop {
namespace {

Batch batch_of(int seats) {
  TrainConfig config;
  const auto adapter = GameAdapter::of(config, seats, {});
  Replay replay(adapter->sample_shape(), 4096);
  const auto play = adapter->selfplay(nullptr, {});
  for (int game = 0; game < 8; ++game) replay.add(adapter->samples(play(game, {}), kAllSeats));
  return replay.everything();
}

TEST(NnueTrainer, IntegerValuesAreWithinHalfAMoveOfLibTorchs) {
  for (const int seats : kSeatCounts) {
    for (const auto& widths : {std::vector{128}, std::vector{64, 16}}) {
      const Batch batch = batch_of(seats);
      NnueTrainer trainer(random_network(seats, widths), {checkers::kHoles}, {});
      const float first_loss = trainer.loss(batch);
      for (int step = 0; step < 100; ++step) trainer.step(batch, 0.001);
      EXPECT_LT(trainer.loss(batch), first_loss / 3);

      const QuantisedNetwork network(trainer.network());
      const std::vector<float> wanted = trainer.predict(batch);
      const size_t active = network.shape().active;
      const size_t outputs = network.shape().outputs();
      double total_error = 0;
      for (size_t i = 0; i < wanted.size(); ++i) {
        auto accumulator = network.bias();
        const auto inputs = std::span(batch.features).subspan(i / outputs * active, active);
        network.update(accumulator, {}, std::vector<Feature>(inputs.begin(), inputs.end()));
        SeatScores scores;
        network.evaluate(accumulator, accumulator, scores.data());
        const double error = std::abs(static_cast<double>(scores[i % outputs]) / kScoreUnit - wanted[i]);
        ASSERT_LT(error, 0.5) << seats << " seats, " << widths.size() << " layers";
        total_error += error;
      }
      EXPECT_LT(total_error / static_cast<double>(wanted.size()), 0.06);
    }
  }
}

TEST(NnueTrainer, LearnsWithTheWeightsThatArePlayed) {
  const Batch batch = batch_of(6);
  NnueTrainer trainer(random_network(6), {checkers::kHoles}, {});
  for (int step = 0; step < 20; ++step) trainer.step(batch, 1);
  trainer.synchronise({});
  const Network played = trainer.network();
  const float limit = QuantisedNetwork::largest_safe_weight(played.shape.active);
  EXPECT_NEAR(std::ranges::max(played.layers[0].weights), limit, 1e-4);
  EXPECT_NEAR(NnueTrainer(played, {checkers::kHoles}, {}).loss(batch) / trainer.loss(batch), 1, 1e-3);
}

// Sample i has i % 3 features and as many actions, and the value i.
SampleBuffer numbered_samples(int first, int count) {
  SampleBuffer samples({2, 1});
  samples.resize(count);
  for (int i = 0; i < count; ++i) {
    const auto number = static_cast<uint16_t>(first + i);
    std::fill_n(samples.features(i), number % 3, number);
    *samples.values(i) = static_cast<int16_t>(number * kScoreUnit);
    samples.policy(i).assign(number % 3, {number, UINT16_MAX});
  }
  return samples;
}

TEST(Replay, KeepsTheLatestSamplesThroughACheckpoint) {
  Replay written({2, 1}, 3);
  written.add(numbered_samples(1, 2));
  written.add(numbered_samples(3, 2));
  TensorFile file;
  written.add_to(file, "replay");
  Replay replay({2, 1}, 3);
  replay.read_from(file, "replay", 4);

  const Batch batch = replay.everything();
  EXPECT_EQ(batch.values, (std::vector<float>{4, 2, 3}));
  EXPECT_EQ(batch.features, (std::vector{4, 2, 2}));
  EXPECT_EQ(batch.feature_offsets, (std::vector{0, 1, 3, 3}));
  EXPECT_EQ(batch.actions, batch.features);
  EXPECT_EQ(batch.action_offsets, batch.feature_offsets);
  EXPECT_EQ(batch.policy, (std::vector<float>{1, 1, 1}));
}

std::vector<double> targets_of(const GameRecord& game, float lambda, SeatSet movers = kAllSeats,
                               const SampleSpec& spec = {}) {
  const Sampler<Position> sampler(spec, star_layout(game.seats()), lambda);
  Replay replay(sampler.shape(), 1024);
  replay.add(sampler(game, movers));
  const Batch batch = replay.everything();
  return {batch.values.begin(), batch.values.end()};
}

GameRecord game_of(const Position& start, std::string_view moves) {
  GameRecord game{.rules = "standard",
                  .start = start.text(),
                  .players = {"a", "b"},
                  .outcome = {0, 0},
                  .finished_at = {kNull<int32_t>, kNull<int32_t>}};
  PositionHistory<Position> history(start);
  for (const auto text : split(moves)) {
    const auto move = history.position().parse_move(text);
    history.play(move);
    game.moves.push_back(start.encode(move));
    game.values.push_back(kNull<int16_t>);
    if (history.result().over()) game.note(history.result(), game.moves.size());
  }
  game.note({Ending::kUnfinished}, game.moves.size());
  return game;
}

TEST(Targets, AreLeadsBlendedWithLaterValues) {
  // Seat 0 finishes with its second move, and seat 1 a round and a half later with its third.
  GameRecord game =
      game_of(position_of({{90, 112, 113, 114, 115, 116, 117, 118, 119, 120}, {0, 1, 2, 3, 4, 5, 6, 7, 8, 42}}, 0),
              "90-102 42-30 102-111 30-18 18-9");
  EXPECT_EQ(targets_of(game, 1), (std::vector{1.5, -1.5, 1.5, -1.0, 0.0}));
  EXPECT_EQ(targets_of(game, 1, 0b10), (std::vector{-1.5, -1.0, 0.0}));
  // Before each move but the first, from the mover's side.
  EXPECT_EQ(targets_of(game, 1, 0b01, {SampleSpec::Kind::kPositions}), (std::vector{1.5, -1.5}));
  game.values[3] = -3 * kScoreUnit;  // seat 1 thinks it has three moves to go, and so is 3.5 behind
  EXPECT_EQ(targets_of(game, 0.25)[1], -2.5);
  EXPECT_EQ(targets_of(game, 0.25)[0], 2.5);  // which is what seat 0 learns too
  game.exploratory = {3};
  EXPECT_EQ(targets_of(game, 0.5)[1], -3.5);
}

TEST(Targets, SealingATipDoesNotPay) {
  // Seat 1 walls off the tip of its own home, where seat 0 must finish.
  const GameRecord game = game_of(
      position_of({{102, 103, 104, 105, 106, 111, 112, 113, 114, 116}, {0, 1, 2, 3, 4, 14, 115, 117, 118, 119}}, 1),
      "14-6 102-90");
  ASSERT_EQ(game.ending, Ending::kUnfinished);
  EXPECT_LT(targets_of(game, 1).at(0), -10);  // its own marbles are far from their target
}

TEST(Targets, ASeatGainsNothingByStayingAtHomeForTheOppositeOne) {
  // Seats 0 and 2 have each left nine marbles at home, and are a step from filling the other's last hole.
  const Position start = position_of({{0, 1, 2, 3, 4, 5, 6, 7, 8, 102},
                                      {19, 20, 21, 22, 32, 33, 34, 44, 45, 55},
                                      {17, 112, 113, 114, 115, 116, 117, 118, 119, 120},
                                      {65, 75, 76, 86, 87, 88, 98, 99, 100, 101}},
                                     0);
  GameRecord game{.rules = "standard",
                  .start = start.text(),
                  .players = {"a", "a", "a", "a"},
                  .outcome = std::vector<int8_t>(4),
                  .finished_at = std::vector(4, kNull<int32_t>)};
  PositionHistory<Position> history(start);
  for (const auto text : split("102-111 55-54 17-9")) {
    game.moves.push_back(start.encode(history.position().parse_move(text)));
    game.values.push_back(kNoScore);
    history.play(history.position().parse_move(text));
    if (history.result().over()) game.note(history.result(), game.moves.size());
  }
  ASSERT_EQ(game.finished_at[2], 3);

  const SampleBuffer samples = Sampler<Position>({}, star_layout(4), 1)(game);
  ASSERT_EQ(samples.size(), 1);
  EXPECT_GT(samples[0].values[0], 0);
  EXPECT_LT(samples[0].values[2], 0);
}

}  // namespace
}  // namespace starhop
