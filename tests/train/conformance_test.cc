// What every game must do, checked over random play.
#include "examples/connect_four/connect_four.h"
#include "search/games.h"
#include "search/network/network_evaluator.h"
#include "search/players/search_entrant.h"
#include "search/simple_game/traits.h"
#include "tests/support/positions.h"
#include "train/dataset/json_game.h"
#include "train/learner/nnue_trainer.h"
#include "train/selfplay/game_runner.h"

namespace starhop {

// These are compiled in the library.
extern template Entrant<ChineseCheckers> search_entrant(std::string, std::shared_ptr<const QuantisedNetwork>,
                                                        const SearchSettings&, const Limits&);
extern template Entrant<Xiangqi> search_entrant(std::string, std::shared_ptr<const QuantisedNetwork>,
                                                const SearchSettings&, const Limits&);

namespace {

template <class G>
class Conformance : public testing::Test {
 protected:
  // A game of every player against every other, for each set of rules and number of seats.
  static std::vector<GameRecord> games() {
    std::vector<GameRecord> records;
    for (size_t rules = 0; rules < G::kRuleNames.size(); ++rules) {
      for (const int seats : G::seat_counts(static_cast<G::Rules>(rules))) {
        const G start = G::start(seats, static_cast<G::Rules>(rules));
        const std::vector entrants = {reference_entrant<G>(Level::kEasy), reference_entrant<G>(Level::kNormal)};
        GameRunner<G> runner(entrants, {.exploration = {.epsilon = 0.1}});
        for (int index = 0; index < 3; ++index)
          records.push_back(runner.play({.start = &start, .entrants = {0, 1}, .index = index}));
      }
    }
    return records;
  }

  template <class Check>
  static void for_each_position(Check check) {
    for (const GameRecord& game : games()) {
      replay_game<G>(game, [&](size_t /*number*/, const G& position, auto&&...) {
        typename G::MoveList moves;
        position.legal_moves(moves);
        check(position, moves);
      });
    }
  }
};

template <class List>
struct TestTypes;
template <Game... Gs>
struct TestTypes<GameList<Gs...>> {
  using Types = testing::Types<Gs..., SimpleGame<ConnectFour>>;
};
TYPED_TEST_SUITE(Conformance, TestTypes<Games>::Types);

TYPED_TEST(Conformance, TextAndCodesReadBack) {
  using G = TypeParam;
  this->for_each_position([](const G& position, const G::MoveList& moves) {
    const G copy = G::parse(position.text(), position.rules(), position.ply());
    ASSERT_EQ(copy.text(), position.text());
    ASSERT_EQ(copy.hash(), position.hash());
    ASSERT_EQ(copy.count_moves(), std::ssize(moves));
    for (const auto move : moves) {
      ASSERT_EQ(std::ranges::count(moves, move), 1);
      ASSERT_EQ(copy.parse_move(position.move_text(move)), move);
      ASSERT_EQ(copy.decode(position.encode(move)), move);
    }
  });
}

TYPED_TEST(Conformance, ObservationsAndActionsFitTheLayout) {
  using G = TypeParam;
  this->for_each_position([](const G& position, const G::MoveList& moves) {
    const BoardLayout& layout = layout_of(position);
    FeatureList features;
    features.resize(Encoding<G>::observe(position, position.to_move(), features.data()));
    ASSERT_LE(features.size(), layout.pieces);
    for (const Feature feature : features) ASSERT_LT(feature, layout.planes * layout.plane_size);

    for (const auto move : moves) {
      const auto [from, to] = layout.action_places.at(action_of(layout, position, move));
      ASSERT_EQ(Encoding<G>::endpoints(position, move), (std::pair<int, int>(from, to)));
      ASSERT_EQ(find_action(layout, position, moves, action_of(layout, position, move)), move);
    }
  });
}

TYPED_TEST(Conformance, FiltersKeepTheirPromises) {
  using G = TypeParam;
  this->for_each_position([](const G& position, const G::MoveList& moves) {
    typename G::MoveList promising;
    position.promising_moves(promising);
    ASSERT_FALSE(promising.empty());
    for (const auto move : promising) ASSERT_EQ(std::ranges::count(moves, move), 1);
    PositionHistory<G> history(position);
    for (const auto move : moves)
      ASSERT_TRUE((position.may_win() && position.may_win(move)) || history.result_after(move).winner == kNoSeat);
  });
}

TYPED_TEST(Conformance, EvaluatorsScoreAMoveAsThePositionAfterIt) {
  using G = TypeParam;
  std::map<const BoardLayout*, NetworkEvaluator<G>> networks;
  this->for_each_position([&](const G& position, const G::MoveList& moves) {
    const BoardLayout& layout = layout_of(position);
    if (!networks.contains(&layout))
      networks.try_emplace(
          &layout, std::make_shared<const QuantisedNetwork>(untrained_network(network_shape<G>(layout, {32}), 1)));
    const auto check = [&](auto&& evaluator) {
      MoveScores<G> scores;
      const int seat = position.ply() / 3 % position.seats();
      evaluator.score_moves(position, moves, seat, scores);
      for (size_t i = 0; i < moves.size(); i += 5) {
        G next = position;
        next.play(moves[i]);
        ASSERT_EQ(scores[i], evaluator.values(next)[seat]);
      }
    };
    check(typename GameTraits<G>::HandEvaluator());
    check(networks.at(&layout));
  });
}

TYPED_TEST(Conformance, EverySearchGivesALegalMoveThatIsNotBanned) {
  using G = TypeParam;
  for (size_t strategy = 0; strategy < kStrategyNames.size(); ++strategy) {
    const SearchSettings settings{
        .strategy = static_cast<Strategy>(strategy), .hash = 1, .threads = strategy == 0 ? 2 : 1};
    const auto player = search_entrant<G>("", nullptr, settings, {}).make();
    PositionHistory<G> history(G::start(2, {}));
    Rng rng(1);
    for (int ply = 0; ply < 12 && !history.result().over(); ++ply) {
      const std::array best = {history.position().encode(player->choose(history, {.nodes = 2000}, rng).move())};
      const MoveCode second =
          history.position().encode(player->choose(history, {.nodes = 2000, .banned = best}, rng).move());
      EXPECT_TRUE(second != best[0] || history.position().count_moves() == 1);
      history.position().decode(second);
      history.play(history.position().decode(best[0]));
    }
  }
}

TYPED_TEST(Conformance, GamesComeBackFromJson) {
  using G = TypeParam;
  for (const GameRecord& game : this->games())
    EXPECT_TRUE(complete_game<G>(parse_json_game(json_line(G::kName, game, move_texts<G>(game, 0))), {}, 2) == game);
}

}  // namespace
}  // namespace starhop
