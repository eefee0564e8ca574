#pragma once

#include "app/cli/common/command_line.h"
#include "core/position_history.h"
#include "train/config/job_config.h"

namespace starhop {

// The flags that name one position.
struct PositionArguments {
  JobConfig job{.threads = 1};
  std::string position;
  std::string moves;
  Options options;

  void declare(CommandLine& command_line) {
    job.declare(options);
    command_line.use(options);
    command_line.add_position_keys();
    command_line.add("--position", position,
                     "The holes, a space and the seat to move, or a FEN; the start if not given");
    command_line.add("--moves", moves, "Moves to play first, separated by spaces");
    command_line.add_json();
  }

  template <Game G>
  PositionHistory<G> history() {
    job.settle(options);
    const auto rules = parse_rules<G>(job.rules);
    const int seats = job.only_seats();
    PositionHistory<G> history(position.empty() ? G::start(seats, rules) : in_context("--position", [&] {
      return G::parse(position, rules, 0);
    }));
    if (options.given("seats") && history.position().seats() != seats)
      throw InputError("--seats is {}, but the position has {} seats", seats, history.position().seats());
    for (const std::string_view move : split(moves)) {
      in_context(fmt::format("--moves: move {}", history.length()), [&] {
        if (history.result().over()) throw InputError("the game is already over");
        history.play(history.position().parse_move(move));
      });
    }
    return history;
  }
};

}  // namespace starhop
