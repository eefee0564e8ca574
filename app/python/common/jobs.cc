#include "app/python/common/jobs.h"

#include <csignal>
#include <nlohmann/json.hpp>

#include "search/players/player_spec.h"

namespace starhop {
namespace {

// While this lives, Ctrl-C stops the job as well as doing whatever Python has it do.
class CtrlCHandler {
 public:
  explicit CtrlCHandler(CtrlC python_hears) {
    is_deferred = python_hears == CtrlC::kAfterwards;
    sigaction(SIGINT, nullptr, &python_action);
    if (python_action.sa_handler == SIG_IGN || python_action.sa_handler == SIG_DFL) return;
    struct sigaction both = python_action;
    both.sa_handler = [](int number) {
      interrupting_signal = number;
      if (!is_deferred) python_action.sa_handler(number);
    };
    sigaction(SIGINT, &both, nullptr);
  }
  CtrlCHandler(const CtrlCHandler&) = delete;
  CtrlCHandler& operator=(const CtrlCHandler&) = delete;
  ~CtrlCHandler() {
    sigaction(SIGINT, &python_action, nullptr);
    if (interrupting_signal.exchange(0) == SIGINT && is_deferred) PyErr_SetInterrupt();
  }

 private:
  static inline struct sigaction python_action;
  static inline bool is_deferred = false;
};

}  // namespace

std::string run_job(const std::vector<const Callback*>& callbacks, const std::function<nlohmann::json()>& job,
                    CtrlC python_hears) {
  try {
    const CtrlCHandler handler(python_hears);
    const nb::gil_scoped_release release;
    return job().dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  } catch (const Interrupted&) {
    for (const Callback* callback : callbacks) callback->raise_failure();
    if (PyErr_CheckSignals() == 0) PyErr_SetNone(PyExc_KeyboardInterrupt);
    throw nb::python_error();
  }
}

void bind_common(nb::module_& module) {
  nb::register_exception_translator([](const std::exception_ptr& thrown, void* /*payload*/) {
    try {
      std::rethrow_exception(thrown);
    } catch (const InputError& error) {
      PyErr_SetString(PyExc_ValueError, error.what());
    }
  });
  module.def("set_shipped_networks", [](const std::string& folder) { PlayerSpec::shipped_networks = folder; });
}

}  // namespace starhop
