#include "app/cli/learn/signature.h"

#include "search/games.h"
#include "train/arena/make_entrant.h"
#include "train/learner/train_job.h"

namespace starhop {
namespace {

// One game against itself: the nodes searched, and a hash of every move and score.
template <Game G>
std::string search_signature(std::string_view player, int seats) {
  constexpr int kMostRounds = 40;
  const Entrant<G> entrant = make_entrant<G>(PlayerSpec::parse(player), seats);
  std::vector<std::unique_ptr<Player<G>>> players(seats);
  std::ranges::generate(players, entrant.make);
  PositionHistory<G> history(G::start(seats, {}));
  Rng rng(1);
  int64_t nodes = 0;
  uint64_t hash = 0;
  while (!history.result_by(kMostRounds).over()) {
    const SearchResult<G>& result = players[history.position().to_move()]->choose(history, entrant.limits, rng);
    nodes += result.nodes;
    hash = scramble(scramble(hash + history.position().encode(result.move())) + result.score());
    history.play(result.move());
  }
  return fmt::format("{} nodes, {:08x}", nodes, hash >> 32);
}

// The checksum of the last network.
std::string training_signature(std::string_view game, int seats, std::string_view settings) {
  TrainConfig config{.job = {.game = std::string(game)}};
  Options options = config.options();
  options.set("seats", {std::to_string(seats)});
  for (const std::string_view common : {"evaluation.games=1", "evaluation.search=nodes=100", "device=cpu",
                                        "evaluation.progress_games=1", "evaluation.progress_search=nodes=100"})
    options.assign(common);
  for (const std::string_view assignment : split(settings)) options.assign(assignment);

  const TemporaryFolder folder;
  const Path& run = folder.path();
  const std::string last = TrainJob(config, options, run).run().value().selections[0].last;
  return fmt::format("{:016x}", Network::load(run / last / network_file_name(game, seats)).checksum());
}

}  // namespace

std::vector<std::pair<std::string, std::string>> signatures() {
  // LibTorch and MKL would otherwise choose kernels for this processor, and those round differently.
  setenv("ATEN_CPU_CAPABILITY", "default", 1);
  setenv("MKL_CBWR", "COMPATIBLE", 1);

  std::vector<std::pair<std::string, std::string>> found;
  const auto add_search = [&]<Game G>(std::string_view player, int seats) {
    found.emplace_back(fmt::format("{}, {} seats, {}", G::kName, seats, player), search_signature<G>(player, seats));
  };
  for (const int seats : {2, 6}) {
    for (const std::string_view player :
         {"best,search=greedy", "best,nodes=10000", "best,leaves=values,habits=false,nodes=5000",
          "hand,leaves=playouts,nodes=20000", "best,search=sampled,nodes=10000", "best,search=paranoid,depth=4",
          "hand,search=best-reply,depth=4", "best,search=maxn,depth=3"})
      add_search.operator()<ChineseCheckers>(player, seats);
  }
  for (const std::string_view player :
       {"best,depth=9", "hand,depth=8", "hand,width=0,depth=3", "best,nodes=3000", "best,search=mcts,nodes=3000"})
    add_search.operator()<Xiangqi>(player, 2);

  const auto add_training = [&](std::string_view game, int seats, std::string_view settings) {
    found.emplace_back(fmt::format("{}, {} seats, training", game, seats), training_signature(game, seats, settings));
  };
  add_training(ChineseCheckers::kName, 2, "positions=200000 selfplay.warmup=130000");
  add_training(ChineseCheckers::kName, 6, "positions=200000 selfplay.warmup=130000 network.layers=64,16");
  add_training(Xiangqi::kName, 2, "positions=20000 selfplay.warmup=8000 selfplay.search=nodes=100,hash=1");
  return found;
}

}  // namespace starhop
