#include "search/simple_game/traits.h"
#include "tests/support/positions.h"
#include "train/dataset/samples.h"

namespace starhop {
namespace {

// Three seats add 1 or 2 to a count, and whoever reaches 7 wins.
struct CountToSeven {
  static constexpr std::string_view kName = "count";
  static constexpr int kSeats = 3;
  static constexpr int kRows = 1;
  static constexpr int kColumns = 9;
  static constexpr int kActions = 2;
  static constexpr int kPlanes = 1;
  static constexpr int kMostPieces = 1;

  void list_actions(int /*seat*/, auto add) const {
    for (int action = 0; action < kActions; ++action) add(action);
  }
  void play(int seat, int action) {
    count += 1 + action;
    if (count >= 7) won_by = seat;
  }
  int winner() const { return won_by; }
  void observe(int /*viewer*/, auto add) const { add(0, count); }
  std::string text() const { return std::to_string(count); }
  static CountToSeven parse(std::string_view text) { return {parse_number(text, 0, 99)}; }

  int count = 0;
  int won_by = kNoSeat;
};

using Count = SimpleGame<CountToSeven>;

TEST(SimpleGame, EverySeatLearnsItsOwnResult) {
  const GameRecord game{.rules = "standard",
                        .start = "0 0",
                        .players = {"a", "b", "c"},
                        .moves = {1, 1, 0, 1},
                        .values = std::vector<int16_t>(4, kNoScore),
                        .outcome = {1, -1, -1},
                        .ending = Ending::kWin,
                        .decided_at = 4,
                        .finished_at = {4, kNull<int32_t>, kNull<int32_t>}};
  const SampleBuffer samples = Sampler<Count>({}, layout_of(Count::start(3)), 1)(game);
  ASSERT_EQ(samples.size(), 3);
  for (size_t mover = 0; mover < 3; ++mover) {
    EXPECT_EQ(samples[mover].features[0], (std::array{2, 4, 5}[mover]));
    for (size_t later = 0; later < 3; ++later) EXPECT_EQ(samples[mover].values[later] > 0, (mover + later) % 3 == 0);
  }
}

TEST(SimpleGame, PlainMctsTakesAWin) {
  PositionHistory<Count> history(Count::parse("5 1"));
  Rng rng(1);
  for (int i = 0; i < 10; ++i)
    EXPECT_EQ(GameTraits<Count>::make_reference(Level::kNormal)->choose(history, {}, rng).move(), 1);
}

TEST(SimpleGame, AnObservationOutOfRangeIsReported) {
  FeatureList features;
  EXPECT_THROW(Encoding<Count>::observe(Count::parse("9 0"), 0, features.data()), Failure);
}

}  // namespace
}  // namespace starhop
