#include "search/network/tensor_file.h"
#include "tests/support/networks.h"
#include "tests/support/scratch.h"

namespace starhop {
namespace {

template <class E>
void expect_move_scores_are_values(E evaluator, const std::function<E()>& make_fresh, int seats) {
  for (const Position& position : wandering_game(seats, Rules::kStandard, 3)) {
    const int seat = position.ply() / seats % seats;
    Position::MoveList moves;
    MoveScores<Position> scores;
    position.legal_moves(moves);
    evaluator.score_moves(position, moves, seat, scores);
    for (const size_t i : {size_t{0}, moves.size() / 2, moves.size() - 1}) {
      Position after = position;
      after.play(moves[i]);
      ASSERT_EQ(scores[i], make_fresh().values(after)[seat]);
    }
  }
}

TEST(Network, IncrementalValuesEqualFreshOnes) {
  on_each_vector_target([] {
    for (const int seats : kSeatCounts) {
      for (const auto& widths : {std::vector{416}, std::vector{32, 7, 5}}) {
        for (const std::string_view features : {"plain", "reach"}) {
          auto fresh =
              evaluator_of(untrained_network(network_shape<Position>(star_layout(seats), widths, features), 7));
          expect_move_scores_are_values<NetworkEvaluator<Position>>(fresh, [&] { return fresh; }, seats);
        }
      }
    }
  });
}

TEST(Network, TakesListsOfAnyLength) {
  const QuantisedNetwork network(untrained_network({.seats = 2, .inputs = 700, .active = 300, .widths = {416}}, 1));
  on_each_vector_target([&] {
    Rng rng(1);
    std::vector<Feature> features;
    auto accumulator = network.bias();
    for (int step = 0; step < 50; ++step) {
      const std::vector<Feature> before = features;
      features.resize(rng.below(301));
      for (Feature& feature : features) feature = rng.below(4) == 0 ? rng.below(700) : feature;

      FeatureDelta delta;
      delta.set_to_difference(before, features);
      const Score predicted = network.evaluate_after(accumulator, delta, 0);
      network.update(accumulator, before, features);
      auto sums = network.bias();
      for (const Feature feature : features)
        for (int unit = 0; unit < network.width(); ++unit)
          sums[unit] += network.rows()[feature * network.width() + unit];
      ASSERT_EQ(accumulator, sums);
      Score value = 0;
      network.evaluate(accumulator, accumulator, &value);
      ASSERT_EQ(predicted, value);
    }
  });
}

TEST(ReachFeatures, ShowEachMarblesLongestJumpForward) {
  for (const Position& position : wandering_game(3, Rules::kStandard, 2)) {
    const int seat = position.to_move();
    Position::MoveList moves;
    position.legal_moves(moves);
    FeatureList plain;
    FeatureList reach;
    plain.resize(feature_set<Position>("plain").list(position, seat, plain.data()));
    reach.resize(feature_set<Position>("reach").list(position, seat, reach.data()));
    for (int slot = 0; slot < checkers::kMarbles; ++slot) {
      int gain = 0;
      for (const auto [from, to] : moves)
        if (from == position.marbles(seat)[slot] && checkers::class_of(from) == checkers::class_of(to))
          gain = std::max(gain, position.distance(seat, from) - position.distance(seat, to));
      if (gain > 0) plain[seat * checkers::kMarbles + slot] += (2 + std::min((gain + 1) / 2, 5)) * checkers::kHoles;
    }
    ASSERT_TRUE(std::ranges::equal(reach, plain)) << position.text();
  }
}

TEST(HandEvaluator, MoveScoresEqualValues) {
  for (const int seats : kSeatCounts)
    expect_move_scores_are_values<checkers::HandEvaluator>({}, [] { return checkers::HandEvaluator(); }, seats);
}

TEST(Network, EveryVectorTargetGivesTheSameValues) {
  const Network network = random_network(6, {96, 16});
  std::vector<SeatScores> first;
  on_each_vector_target([&] {
    auto evaluator = evaluator_of(network);
    std::vector<SeatScores> values;
    for (const Position& position : wandering_game(6, Rules::kHouse, 1)) values.push_back(evaluator.values(position));
    if (first.empty()) first = values;
    EXPECT_EQ(values, first);
  });
}

TEST(Network, EverySeatSeesTheStartAlike) {
  for (const int seats : {2, 3, 6}) {
    std::vector<Feature> first;
    for (int viewer = 0; viewer < seats; ++viewer) {
      std::vector<Feature> features(star_layout(seats).pieces);
      Encoding<Position>::observe(Position::start(seats), viewer, features.data());
      std::ranges::sort(features);
      if (viewer == 0) first = features;
      EXPECT_EQ(features, first);
    }
  }
}

TEST(Network, TheLargestWeightsDoNotOverflowWithSixtyMarbles) {
  const float limit = QuantisedNetwork::largest_safe_weight(60);
  on_each_vector_target([&] {
    for (const float sign : {1.0F, -1.0F}) {
      Network network = random_network(6, {NetworkShape::kWidest});
      std::ranges::fill(network.layers[0].weights, sign * limit);
      std::ranges::fill(network.layers[0].bias, sign * limit);
      std::ranges::fill(network.layers[1].weights, 64.0F / NetworkShape::kWidest);
      // Every unit is fully on, or fully off.
      EXPECT_NEAR(evaluator_of(network).values(Position::start(6))[0], sign > 0 ? 64 * kScoreUnit : 0,
                  kScoreUnit / 2.0);
    }
  });
}

TEST(Network, WeightsThatCouldOverflowAreRefused) {
  for (const float weight : {3.0F, NAN}) {
    Network network = random_network(6);
    network.layers[0].weights[5] = weight;
    EXPECT_REFUSED(evaluator_of(network), "first layer");
  }
  Network network = random_network(6);
  network.layers[1].weights[5] = 1e9;
  EXPECT_REFUSED(evaluator_of(network), "too large");
}

TEST(NetworkFile, ReadsBackAndNamesWhatIsWrong) {
  const Scratch scratch;
  const Path path = scratch / "net.safetensors";
  const Network network = random_network(3, {32, 4});
  network.save(path);
  const Network read = load_network<Position>(path, star_layout(3));
  for (size_t i = 0; i < network.layers.size(); ++i) {
    EXPECT_EQ(read.layers[i].weights, network.layers[i].weights);
    EXPECT_EQ(read.layers[i].bias, network.layers[i].bias);
  }
  EXPECT_REFUSED(load_network<Position>(path, star_layout(2)), "at 3 seats");

  const std::string bytes = read_file(path, kMebibyte);
  const auto with_note = [&](const std::string& key, const std::string& value) {
    write_file(path, bytes);
    TensorFile file = TensorFile::load(path, kMebibyte);
    file.metadata[key] = value;
    file.save(path);
    load_network<Position>(path, star_layout(3));
  };
  EXPECT_REFUSED(with_note("game", "xiangqi"), "network for \"xiangqi");
  EXPECT_REFUSED(with_note("features", "threats"), "plain, reach");
  EXPECT_REFUSED(with_note("version", "3"), "update Starhop");
  EXPECT_REFUSED(with_note("widths", "64,4"), "should be F32 [363, 64]");
  write_file(path, bytes.substr(0, bytes.size() - 1));
  EXPECT_REFUSED(Network::load(path), "net.safetensors: cut short");
  write_file(path, bytes.substr(0, bytes.size() - 1) + "x");
  EXPECT_REFUSED(Network::load(path), "checksum");
}

}  // namespace
}  // namespace starhop
