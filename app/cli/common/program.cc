#include "app/cli/common/program.h"

#include <fcntl.h>
#include <unistd.h>

#include <csignal>

#include "core/support/interrupt.h"
#include "search/games.h"

namespace starhop {
namespace {

struct Listing {
  std::string_view name;
  std::string_view program;
  std::string_view about;
};

constexpr std::array<Listing, 15> kListings = {{
    {"train", "starhop-learn", "Train networks, by self-play or from a dataset"},
    {"eval", "starhop", "Rate a player against Easy, Normal and Hard"},
    {"arena", "starhop-data", "Play a tournament and rate its players"},
    {"sweep", "starhop-learn", "Compare training settings over several seeds"},
    {"play", "starhop-data", "Play, watch and review games in the browser"},
    {"analyze", "starhop-data", "Analyse a position, or label positions and games"},
    {"selfplay", "starhop-data", "Write a dataset of games"},
    {"inspect", "starhop-data", "Verify and describe a dataset, a network or runs"},
    {"export", "starhop-data", "Write a dataset's positions, or its games as JSON Lines or PGN"},
    {"import", "starhop-data", "Make a dataset from games in JSON Lines, PGN or other records"},
    {"solve", "starhop", "Solve a small board, and write its perfect player"},
    {"engine", "starhop", "Speak CCP, UCI or UCCI on standard input and output"},
    {"show", "starhop", "Print a position, its legal moves and its result"},
    {"perft", "starhop", "Count the lines of play to a depth"},
    {"bench", "starhop-learn", "Measure speeds on this machine"},
}};

void print_usage(std::span<const Listing> listings) {
  fmt::print("Starhop trains and rates game-playing bots by self-play.\n\nUsage: {} COMMAND [--help]\n\n",
             kProgramName);
  for (const Listing& listing : listings) fmt::print("  {:10}{}\n", listing.name, listing.about);
}

void dispatch(std::span<char*> arguments, const Commands& own_commands, Siblings siblings) {
  std::vector<Listing> listings;
  std::vector<std::string_view> names;
  for (const Listing& listing : kListings) {
    if (siblings == Siblings::kNone && !own_commands.contains(listing.name)) continue;
    listings.push_back(listing);
    names.push_back(listing.name);
  }

  const std::string_view name = arguments.size() > 1 ? arguments[1] : "--help";
  if (name == "--help" || name == "-h" || name == "help") return print_usage(listings);
  if (name == "--version") return fmt::print("starhop {}\n", STARHOP_VERSION);

  const Listing& listing = listings[in_context("command", [&] { return parse_choice(name, names); })];
  if (!own_commands.contains(listing.name)) {
    const Path sibling = program_folder() / listing.program;
    execv(sibling.c_str(), arguments.data());
    throw Failure("cannot run {}: {}", sibling, std::generic_category().message(errno));
  }
  CommandLine command_line(listing.name, listing.about, {arguments.begin() + 2, arguments.end()});
  own_commands.at(listing.name)(command_line);
}

// Otherwise a file that is opened later would take the number of a closed one, and receive its messages.
void fill_closed_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDWR);
}

int complain(std::string message, int status) {
  std::ranges::replace_if(message, [](unsigned char c) { return std::iscntrl(c); }, ' ');
  std::fprintf(stderr, "starhop: %s\n", message.c_str());
  return status;
}

}  // namespace

int run_program(int argc, char** argv, const Commands& own_commands, Siblings siblings) {
  fill_closed_streams();
  try {
    dispatch({argv, static_cast<size_t>(argc)}, own_commands, siblings);
    if (std::fflush(stdout) != 0)
      throw Failure("cannot write to standard output: {}", std::generic_category().message(errno));
    return 0;
  } catch (const HelpShown&) {
    return 0;
  } catch (const Interrupted&) {
    constexpr int kSignalled = 128;
    return complain("interrupted", kSignalled + interrupting_signal);
  } catch (const InputError& error) {
    return complain(error.what(), 2);
  } catch (const std::exception& error) {
    return complain(error.what(), 1);
  }
}

}  // namespace starhop
