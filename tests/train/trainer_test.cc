#include "tests/support/networks.h"
#include "train/learner/game_adapter.h"

namespace starhop {
namespace {

Batch batch_of(int seats) {
  TrainConfig config;
  const AdapterOf<Position> adapter(config);
  Replay replay(adapter.shape(seats), 4096);
  const auto play = adapter.selfplay(seats, nullptr);
  for (int game = 0; game < 8; ++game) replay.add(adapter.samples(play(game)));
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
        const auto inputs = std::span(batch.inputs).subspan(i / outputs * active, active);
        network.add_inputs(accumulator, std::vector<Input>(inputs.begin(), inputs.end()));
        SeatScores scores;
        network.evaluate(accumulator, scores.data());
        const double error = std::abs(static_cast<double>(scores[i % outputs]) / kScoreUnit - wanted[i]);
        ASSERT_LT(error, 0.5) << seats << " seats, " << widths.size() << " layers";
        total_error += error;
      }
      EXPECT_LT(total_error / static_cast<double>(wanted.size()), 0.06);
    }
  }
}

// Adam's first step moves each weight against the sign of its gradient, which is checked here by finite differences.
TEST(NnueTrainer, StepsDownTheTrueGradient) {
  Batch batch = batch_of(2);
  const Network start = random_network(2, {32, 8});
  const auto trainer_of = [](const Network& network) {
    return NnueTrainer(network, {network.shape.inputs}, {.weight_decay = 0});
  };
  const std::vector<float> outputs = trainer_of(start).predict(batch);
  for (size_t i = 0; i < outputs.size(); ++i) batch.targets[i] = outputs[i] + std::clamp(batch.targets[i], -2.0F, 3.0F);
  NnueTrainer trainer = trainer_of(start);
  trainer.step(batch, 0.001);
  const Network stepped = trainer.network();

  Rng rng(1);
  for (size_t layer = 0; layer < start.layers.size(); ++layer) {
    for (const auto part : {&Network::Layer::weights, &Network::Layer::bias}) {
      int checked = 0;
      for (int trial = 0; trial < 40; ++trial) {
        const size_t i = rng.below((start.layers[layer].*part).size());
        const auto loss_with = [&](float nudge) {
          Network nudged = start;
          (nudged.layers[layer].*part)[i] += nudge;
          return trainer_of(nudged).loss(batch);
        };
        const float rise = loss_with(0.003F) - loss_with(-0.003F);
        if (std::abs(rise) < 1e-5) continue;
        EXPECT_LT(rise * ((stepped.layers[layer].*part)[i] - (start.layers[layer].*part)[i]), 0) << "layer " << layer;
        ++checked;
      }
      EXPECT_GT(checked, 3);
    }
  }
}

TEST(NnueTrainer, LearnsWithTheWeightsThatArePlayed) {
  const Batch batch = batch_of(6);
  NnueTrainer trainer(random_network(6), {checkers::kHoles}, {});
  for (int step = 0; step < 20; ++step) trainer.step(batch, 1);
  trainer.clip();
  const Network played = trainer.network();
  const float limit = QuantisedNetwork::largest_safe_weight(played.shape.active);
  EXPECT_NEAR(std::ranges::max(played.layers[0].weights), limit, 1e-4);
  EXPECT_NEAR(NnueTrainer(played, {checkers::kHoles}, {}).loss(batch) / trainer.loss(batch), 1, 1e-3);
}

TEST(Replay, KeepsTheLatestSamples) {
  Replay replay({.seats = 2, .active = 1}, 3);
  replay.add(Samples{1, 256, 2, 512});
  replay.add(Samples{3, 768, 4, static_cast<uint16_t>(-256)});
  EXPECT_EQ(replay.everything().inputs, (std::vector{4, 2, 3}));
  EXPECT_EQ(replay.everything().targets, (std::vector<float>{-1, 2, 3}));
}

std::vector<double> targets_of(const GameRecord& game, float lambda) {
  const NetworkShape shape = network_shape<Position>(game.seats(), {32});
  Replay replay(shape, 1024);
  replay.add(samples_of<Position>(game, shape, lambda));
  const Batch batch = replay.everything();
  return {batch.targets.begin(), batch.targets.end()};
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
    game.moves.push_back(Position::encode(move));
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
      "14-6");
  ASSERT_EQ(game.ending, Ending::kUnfinished);
  EXPECT_LT(targets_of(game, 1)[0], -10);  // its own marbles are far from their target
}

}  // namespace
}  // namespace starhop
