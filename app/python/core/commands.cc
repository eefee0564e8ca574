// Runs the command line's own commands inside Python, so that both check and do the same things.
#include "app/cli/data/commands.h"

#include <csignal>
#include <nlohmann/json.hpp>

#include "app/cli/basic/commands.h"
#include "app/python/core/guests.h"
#include "train/config/player_spec.h"

namespace starhop {
namespace {

// While this lives, Ctrl-C stops the command as well as doing whatever Python has it do.
class CtrlC {
 public:
  CtrlC() {
    sigaction(SIGINT, nullptr, &python_action);
    if (python_action.sa_handler == SIG_IGN || python_action.sa_handler == SIG_DFL) return;
    struct sigaction both = python_action;
    both.sa_handler = [](int number) {
      interrupting_signal = number;
      python_action.sa_handler(number);
    };
    sigaction(SIGINT, &both, nullptr);
  }
  CtrlC(const CtrlC&) = delete;
  CtrlC& operator=(const CtrlC&) = delete;
  ~CtrlC() {
    sigaction(SIGINT, &python_action, nullptr);
    interrupting_signal = 0;
  }

 private:
  static inline struct sigaction python_action;
};

std::string run_command(std::string_view name, std::vector<std::string> arguments, nb::dict callables) {
  static const std::map<std::string_view, void (*)(CommandLine&)> kCommands = {
      {"arena", run_arena}, {"eval", run_eval}, {"inspect", run_inspect}, {"selfplay", run_selfplay}};
  // Signals and the limit on threads belong to the whole process.
  static std::atomic<bool> running = false;
  if (running.exchange(true))
    throw Failure("another of evaluate, arena, selfplay and inspect is running in this process");
  const std::unique_ptr<std::atomic<bool>, decltype([](auto* flag) {
                          PlayerSpec::find_guest = {};
                          *flag = false;
                        })>
      finish(&running);

  Guests guests(std::move(callables));
  PlayerSpec::find_guest = [&guests](std::string_view guest) {
    return [&guests, guest = std::string(guest)](std::string_view game) {
      std::any entrant;
      Games::with(game, [&]<Game G>() { entrant = guests.entrant<G>(guest); });
      return entrant;
    };
  };
  try {
    const CtrlC ctrl_c;
    return without_gil([&] { return CommandLine::call(name, kCommands.at(name), std::move(arguments)).dump(); });
  } catch (const Interrupted&) {
    guests.raise_failure();
    if (PyErr_CheckSignals() == 0) PyErr_SetNone(PyExc_KeyboardInterrupt);
    throw nb::python_error();
  }
}

}  // namespace

void bind_commands(nb::module_& module) {
  host_handles_signals = true;
  module.def("run_command", run_command);
  module.def("set_shipped_networks", [](const std::string& folder) { PlayerSpec::shipped_networks = folder; });
}

}  // namespace starhop
