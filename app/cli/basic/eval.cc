#include <nlohmann/json.hpp>

#include "app/cli/basic/commands.h"
#include "core/support/progress.h"
#include "train/arena/make_entrant.h"
#include "train/config/games.h"
#include "train/selfplay/evaluation.h"

namespace starhop {
namespace {

// A comma also comes before a player's options, and those have an equals sign.
std::vector<PlayerSpec> parse_opponents(const std::vector<std::string>& lists) {
  std::vector<std::string> texts;
  for (const std::string& list : lists) {
    for (const std::string_view piece : split(list, ",")) {
      const bool continues = piece.data() != list.data() && !texts.empty() &&
                             (piece.find('=') != std::string_view::npos || texts.back().starts_with("engine:"));
      if (continues) {
        texts.back() += fmt::format(",{}", piece);
      } else {
        texts.emplace_back(piece);
      }
    }
  }
  if (texts.empty()) throw InputError("it needs at least one player");
  return PlayerSpec::parse_all(texts);
}

}  // namespace

void run_eval(CommandLine& command_line) {
  JobConfig job{.seats = {2, 3, 4, 6}};
  int64_t games = 120;
  std::string player_text;
  std::vector<std::string> against;
  Options options;
  job.declare(options);
  options.add("games", games, 1, kMostGames);
  command_line.use(options);
  command_line.add("PLAYER", player_text, "The player to rate; see docs/players.md", true);
  command_line.add("--against", against, "Opponents, separated by commas [easy,normal,hard]");
  command_line.add_key("--games", "For each opponent and number of seats");
  command_line.add_job_keys();
  command_line.add_json();
  command_line.parse();
  job.settle(options);

  const PlayerSpec player = PlayerSpec::parse(player_text);
  if (against.empty()) against.assign(kLevelNames.begin(), kLevelNames.end());
  const std::vector<PlayerSpec> opponents = in_context("--against", [&] { return parse_opponents(against); });
  if (!options.given("seats")) player.drop_unplayable(job.game, job.seats);

  const ThreadLimit threads(job.threads);
  catch_interrupts();
  std::vector<Tally> results;
  Games::with(job.game, [&]<Game G>() {
    std::vector<std::pair<Entrant<G>, std::vector<Entrant<G>>>> rows;
    for (const int seats : job.seats)
      rows.emplace_back(make_entrant<G>(player, seats), make_entrants<G>(opponents, seats));

    Progress progress;
    int64_t played = 0;
    const auto on_game = [&] { progress.show_games(++played, games * std::ssize(rows) * std::ssize(opponents)); };
    for (size_t i = 0; i < rows.size(); ++i) {
      const G start = G::start(job.seats[i], parse_rules<G>(job.rules));
      for (const Entrant<G>& opponent : rows[i].second)
        results.push_back(evaluate(rows[i].first, opponent, start, games, job.seed, on_game));
    }
  });
  command_line.print({{"player", player.name}, {"results", results}},
                     tally_grid(results).text() + tally_caption(results) + "\n");
}

}  // namespace starhop
