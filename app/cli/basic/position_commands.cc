// `show` and `perft`, which look at one position.
#include <tbb/blocked_range.h>
#include <tbb/parallel_reduce.h>

#include <nlohmann/json.hpp>

#include "app/cli/basic/commands.h"
#include "app/cli/common/position_arguments.h"
#include "core/perft.h"
#include "search/games.h"
#include "train/config/job_config.h"
#include "train/selfplay/pipeline.h"

namespace starhop {
namespace {

template <Game G>
uint64_t parallel_perft(PositionHistory<G>& history, int depth) {
  if (depth == 0) return 1;
  if (!Duel<G> && history.result().winner != kNoSeat) return 0;
  const G& position = history.position();
  if (depth == 1 || ThreadLimit::current() == 1) return perft(position, depth);
  typename G::MoveList moves;
  position.legal_moves(moves);
  const auto count = [&](tbb::blocked_range<size_t> range, uint64_t lines) {
    for (size_t i = range.begin(); i < range.end(); ++i) lines += perft_after(position, moves[i], depth - 1);
    return lines;
  };
  return tbb::parallel_reduce(tbb::blocked_range<size_t>(0, moves.size()), uint64_t{0}, count, std::plus());
}

std::string result_text(Result result, int seats) {
  if (!result.over()) return "*";
  if (result.winner == kNoSeat) return "1/2-1/2";
  std::vector<int> points(seats);
  points[result.winner] = 1;
  return fmt::to_string(fmt::join(points, "-"));
}

}  // namespace

void run_perft(CommandLine& command_line) {
  constexpr int kDeepest = 12;
  PositionArguments arguments;
  int depth = 0;
  arguments.declare(command_line);
  arguments.options.add("depth", depth, 0, kDeepest);
  command_line.add_key("--depth", "Plies");
  command_line.add_key("--threads", "0 is one for each core");
  command_line.parse();
  if (!arguments.options.given("depth")) throw InputError("--depth is required: a whole number from 0 to {}", kDeepest);

  Games::with(arguments.job.game, [&]<Game G>() {
    PositionHistory<G> history = arguments.history<G>();
    const ThreadLimit threads(arguments.job.threads);
    history.position().count_moves();  // the first call looks at what the processor can do
    const Stopwatch stopwatch;
    const uint64_t nodes = parallel_perft(history, depth);
    const double seconds = stopwatch.seconds();
    command_line.print({{"nodes", nodes}, {"seconds", seconds}}, fmt::format("{} nodes in {:.3f} s\n", nodes, seconds));
  });
}

void run_show(CommandLine& command_line) {
  PositionArguments arguments;
  arguments.declare(command_line);
  command_line.add_notation();
  command_line.parse();

  Games::with(arguments.job.game, [&]<Game G>() {
    const PositionHistory<G> history = arguments.history<G>();
    const G& position = history.position();
    const Result result = history.result();
    typename G::MoveList legal;
    if (!result.over()) position.legal_moves(legal);
    std::ranges::sort(legal, {}, [&](auto move) { return position.encode(move); });
    const int notation = command_line.notation(G::kNotationNames);
    std::vector<std::string> moves;
    for (const auto move : legal) moves.push_back(move_text_in(notation, position, move));

    std::string status = fmt::format("Seat {} to move: {}", position.to_move(), fmt::join(moves, " "));
    if (result.over())
      status = result.winner != kNoSeat
                   ? fmt::format("Seat {} has won{}", result.winner,
                                 result.ending == Ending::kWin ? "" : fmt::format(" by {}", name_of(result.ending)))
                   : fmt::format("Drawn by {}", name_of(result.ending));
    command_line.print({{"position", position.text()},
                        {"seats", position.seats()},
                        {"moves", moves},
                        {"result", result_text(result, position.seats())},
                        {"ending", name_of(result.ending)}},
                       fmt::format("{}\n{}\n{}\n", position.picture(), position.text(), status));
  });
}

}  // namespace starhop
