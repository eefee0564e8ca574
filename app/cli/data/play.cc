#include "app/cli/data/commands.h"
#include "app/web/server.h"
#include "train/arena/engine_player.h"

namespace starhop {
namespace {

// The page offers every game, so an engine is refused only if it is an engine of none.
void require_greeting(const PlayerSpec& engine, std::string_view likeliest_game) {
  auto games = Games::kNames;
  std::ranges::rotate(games, std::ranges::find(games, likeliest_game));
  std::exception_ptr first_refusal;
  for (const std::string_view game : games) {
    try {
      return Games::with(game, [&]<Game G>() { EnginePlayer<G>::find_dialect(engine); });
    } catch (const InputError&) {
      if (!first_refusal) first_refusal = std::current_exception();
    }
  }
  std::rethrow_exception(first_refusal);
}

}  // namespace

void run_play(CommandLine& command_line) {
  JobConfig job;
  std::string library;
  std::vector<std::string> players;
  std::string host = "127.0.0.1";
  int port = 0;
  Options options;
  job.declare(options);
  options.add("players", players, check_player);
  options.add("host", host, [](const std::string& name) {
    if (name.empty()) throw InputError("it needs a name or an address");
  });
  options.add("port", port, 0, UINT16_MAX);
  command_line.use(options);
  command_line.add("DIR", library, "A dataset or a tournament to browse");
  command_line.add_key("--player", "One more computer player to offer; may be repeated", "players");
  command_line.add_key("--host", "Where to listen. Anyone who can reach it can use it");
  command_line.add_key("--port", "8642 if not given and free; 0 is any");
  command_line.add_position_keys();
  command_line.parse();
  job.settle(options);
  job.only_seats();
  for (const PlayerSpec& player : PlayerSpec::parse_all(players))
    if (player.is_engine()) require_greeting(player, job.game);

  serve(Site(job, players, library), host, options.given("port") ? std::optional(port) : std::nullopt,
        [](const std::string& address) {
          fmt::print("Open {} in a browser. Ctrl-C stops the server.\n", address);
          std::fflush(stdout);
        });
}

}  // namespace starhop
