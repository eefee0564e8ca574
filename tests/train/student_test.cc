#include "train/learner/student.h"

#include "tests/support/networks.h"
#include "train/learner/coach.h"

namespace starhop {
namespace {

TEST(Student, KeepsItsBestNetworkWhenStrengthCollapses) {
  const TrainConfig config{.learner = {.batch = 16}};
  const GameCoach<Position> coach(config);
  Student student(random_network(2, config.network.layers), {checkers::kHoles}, config);
  const auto learn_and_win = [&](int wins) {
    student.add(std::vector{Student::Lesson{coach.samples(coach.selfplay(2, nullptr)(wins))}});
    student.learn(0.01, [] { return false; });
    student.measure(1, {Tally{.seats = 2, .games = 360, .wins = wins}});
    return student.trusted_network().layers[0].weights;
  };
  const auto best = learn_and_win(300);
  EXPECT_NE(learn_and_win(285), best);  // a dip within chance
  EXPECT_EQ(learn_and_win(150), best);
  EXPECT_TRUE(student.collapsed());
  EXPECT_NE(learn_and_win(295), best);
}

}  // namespace
}  // namespace starhop
