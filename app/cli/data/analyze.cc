#include "app/cli/common/position_arguments.h"
#include "app/cli/data/commands.h"
#include "search/games.h"
#include "train/jobs/analyst.h"
#include "train/jobs/analyze_job.h"

namespace starhop {
namespace {

std::string value_text(const nlohmann::json& value) {
  if (value.is_null()) return "-";
  const auto score = static_cast<Score>(value.get<double>() * kScoreUnit);
  return is_estimate(score) ? fmt::format("{:+.2f}", value.get<double>())
                            : fmt::format("{} in {}", score > 0 ? "win" : "loss", kWinScore - std::abs(score));
}

std::string analysis_text(const nlohmann::json& analysis) {
  std::string text = fmt::format("Seat {} to move; depth {}, {} nodes", analysis["seat"].dump(),
                                 analysis["depth"].dump(), analysis["nodes"].dump());
  if (analysis["proved"].is_string()) text += "; a proved " + analysis["proved"].get<std::string>();
  std::vector<std::string> values;
  for (const nlohmann::json& value : analysis["values"]) values.push_back(value_text(value));
  if (!values.empty()) text += fmt::format("\nValues by seat: {}", fmt::join(values, ", "));

  text += fmt::format("\n{:>11} {:>8}  line\n", "value", "visits");
  for (const nlohmann::json& move : analysis["moves"]) {
    text += fmt::format("{:>11} {:>8}  {}\n", value_text(move["value"]),
                        move["visits"].is_null() ? "-" : move["visits"].dump(),
                        fmt::join(move["pv"].get<std::vector<std::string>>(), " "));
  }
  return text;
}

}  // namespace

void run_analyze(CommandLine& command_line) {
  PositionArguments arguments{.job = {}};
  AnalyzeConfig config;
  std::string source;
  std::string out;
  std::string player = "best";
  arguments.declare(command_line);
  Options& options = arguments.options;
  config.declare(options);
  options.add("player", player, check_player);
  command_line.add("PATH", source, "A list of positions, a dataset, or records of games");
  command_line.add("--out", out, "For PATH: a dataset's folder, or a .parquet, .jsonl or .pgn file. It is resumed");
  command_line.add_key("--player", "Who analyses; see docs/players.md");
  command_line.add_key("--top", "How many of the best moves to give: 3 for one position, and 1 for PATH");
  command_line.add_key_switch("--annotate",
                              "For PATH: score the moves played too, and mark mistakes. A .pgn file has this");
  command_line.add_key("--seed", "Decides every random choice");
  command_line.add_key("--threads", "For PATH; 0 is one for each core");
  command_line.add_notation();
  command_line.add_set();
  command_line.parse();
  if (source.empty() != out.empty()) throw InputError("PATH and --out go together");

  if (!source.empty()) {
    for (const char* flag : {"--position", "--moves", "--notation"})
      if (command_line.has_flag(flag)) throw InputError("{} is for one position, not for PATH", flag);
    config.job = arguments.job;
    const AnalyzeJob job(config, options, PlayerSpec::parse(player), source, out);
    catch_interrupts();
    const nlohmann::json report = job.run();
    return command_line.print(report, fmt::format("{}: {} positions labelled\n", out, report["positions"].dump()));
  }

  if (config.annotate) throw InputError("--annotate is for PATH");
  if (!options.given("game")) arguments.job.game = Games::of_position(arguments.position, arguments.job.game);
  Games::with(arguments.job.game, [&]<Game G>() {
    PositionHistory<G> history = arguments.history<G>();
    const nlohmann::json analysis = Analyst<G>(PlayerSpec::parse(player), config.top, arguments.job.seed)
                                        .position(history, command_line.notation(G::kNotationNames));
    command_line.print(analysis, analysis_text(analysis));
  });
}

}  // namespace starhop
