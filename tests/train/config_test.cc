#include "tests/support/positions.h"
#include "tests/support/scratch.h"
#include "train/config/arena_config.h"
#include "train/config/selfplay_config.h"
#include "train/config/train_config.h"

namespace starhop {
namespace {

const Path kConfigs = Path(STARHOP_SOURCE_DIR) / "configs";

TEST(Config, TheShippedTrainingFileHoldsEveryDefault) {
  TrainConfig config;
  Options options = config.options();
  const std::string defaults = options.to_yaml();
  options.read(kConfigs / "train.yaml");
  EXPECT_EQ(options.to_yaml(), defaults);
  for (const auto& [key, value] : options.fixed_settings()) EXPECT_TRUE(options.given(key)) << key;
}

TEST(Config, AGamesOwnDefaultsFillTheKeysThatWereNotGiven) {
  TrainConfig config;
  Options options = config.options();
  options.assign("game=xiangqi");
  options.assign("learner.reuse=1");
  config.fit_to_game(options);
  EXPECT_EQ(config.selfplay.search, "nodes=400,hash=1");
  EXPECT_EQ(config.learner.reuse, 1);
}

TEST(Config, TheShippedExamplesRead) {
  const auto read = [](auto config, const char* name) { config.options().read(kConfigs / name); };
  EXPECT_NO_THROW(read(SelfplayConfig(), "selfplay.yaml"));
  EXPECT_NO_THROW(read(ArenaConfig(), "arena.yaml"));
  EXPECT_NO_THROW(read(TrainConfig(), "best.yaml"));
  EXPECT_EQ(PlayerSpec::parse((kConfigs / "player.yaml").string()).search.strategy, Strategy::kMcts);
}

TEST(Config, FaultsNameTheLineAndWhatIsAllowed) {
  const Scratch scratch;
  const auto read = [&](std::string_view text) {
    write_file(scratch / "run.yaml", text);
    TrainConfig config;
    config.options().read(scratch / "run.yaml");
  };
  EXPECT_REFUSED(read("seed: 2\nlearner:\n  bach: 3\n"),
                 "run.yaml:3: there is no key \"learner.bach\"; the keys are learner.batch,");
  EXPECT_REFUSED(read("\nlearner: {lambda: 2}"), "run.yaml:2: learner.lambda: \"2\" is not a number from 0 to 1");
  EXPECT_REFUSED(read("minutes: .nan"), "not a number from");
  EXPECT_REFUSED(read("seats: [2, 5]"), "one of 2, 3, 4, 6");
  EXPECT_REFUSED(read("network:\n  layers: [4096]"), "from 1 to 2048");
  EXPECT_REFUSED(read("seed: 1\nseed: 2"), "run.yaml:2: \"seed\" is given twice");
  EXPECT_REFUSED(read("seed:"), "no value");
  EXPECT_REFUSED(read("seats: [2,\n"), "not valid YAML");
  EXPECT_REFUSED(read("seats: " + std::string(100'000, '[')), "not valid YAML");
  EXPECT_REFUSED(read("# a note\n, seed: 2"), "run.yaml:2: not valid YAML");
  EXPECT_REFUSED(read("{seed: 2},"), "run.yaml:1: not valid YAML");
  EXPECT_REFUSED(read("just words"), "key: value");
}

TEST(Config, AFileSavedOnWindowsReadsTheSame) {
  const Scratch scratch;
  write_file(scratch / "run.yaml", "\xef\xbb\xbfrules: House\r\n\r\nlearner:\r\n  batch: 64 \r\n");
  TrainConfig config;
  config.options().read(scratch / "run.yaml");
  EXPECT_EQ(config.job.rules, "house");
  EXPECT_EQ(config.learner.batch, 64);
}

TEST(Config, LinesMayEndInCarriageReturnsAlone) {
  const Scratch scratch;
  write_file(scratch / "run.yaml", "# a note\rseed: 7\r");
  TrainConfig config;
  config.options().read(scratch / "run.yaml");
  EXPECT_EQ(config.job.seed, 7);
}

TEST(PlayerSpec, OptionsFollowCommas) {
  const PlayerSpec hand = PlayerSpec::parse("hand,search=best-reply,nodes=2000");
  EXPECT_EQ(hand.search.strategy, Strategy::kBestReply);
  EXPECT_EQ(hand.limits.nodes, 2000);
  const PlayerSpec engine = PlayerSpec::parse("engine:bot --seats 2,3 --x a,b=c,movetime=5,name=Bot");
  EXPECT_EQ(engine.command, "bot --seats 2,3 --x a,b=c");
  EXPECT_EQ(engine.limits.movetime, 5);
  EXPECT_EQ(engine.name, "Bot");
  EXPECT_REFUSED(PlayerSpec::parse("hrad"), "a player is random, easy, normal, hard");
  EXPECT_REFUSED(PlayerSpec::parse("hard,depth=3"), "the keys are name");
  EXPECT_REFUSED(PlayerSpec::parse("hand,search=ab"), "not one of auto, greedy");
}

}  // namespace
}  // namespace starhop
