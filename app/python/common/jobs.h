// What it takes to run a job inside Python.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <nlohmann/json_fwd.hpp>

#include "core/config/options.h"
#include "core/support/interrupt.h"

namespace starhop {

namespace nb = nanobind;

using Texts = std::vector<std::string>;

// A Python function that a job calls. The first exception that it raises stops the job as Ctrl-C would, so that the
// job's work is saved, and is kept to be raised again.
class Callback {
 public:
  // The function must outlive this.
  explicit Callback(nb::handle function) : function_(function) {}

  // Any thread may call this. `work` gets the function, and has the GIL.
  template <class Work>
  auto call(Work work) const {
    constexpr int kStopSignal = -1;
    const nb::gil_scoped_acquire gil;
    try {
      throw_if_interrupted();
      return work(function_);
    } catch (const Interrupted&) {
      throw;
    } catch (...) {
      if (!failure_) failure_ = std::current_exception();
      interrupting_signal = kStopSignal;
      throw Interrupted();
    }
  }

  void raise_failure() const {
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
  }

 private:
  nb::handle function_;
  mutable std::exception_ptr failure_;  // guarded by the GIL
};

// The file comes first, and then the settings, which are KEY=VALUE.
template <class Config>
Options configure(Config& config, const Texts& settings, const Path& yaml_file = {}) {
  Options options = config.options();
  if (!yaml_file.empty()) options.read(yaml_file);
  for (const std::string& assignment : settings) options.assign(assignment);
  return options;
}

// A job that needs Python to save its work has Python hear of Ctrl-C only afterwards.
enum class CtrlC : uint8_t { kAtOnce, kAfterwards };

// Runs it without the GIL, and returns its JSON. Ctrl-C, or an exception in one of the callbacks, is raised in Python.
std::string run_job(const std::vector<const Callback*>& callbacks, const std::function<nlohmann::json()>& job,
                    CtrlC python_hears = CtrlC::kAtOnce);

// What every module needs: InputError as ValueError, and set_shipped_networks().
void bind_common(nb::module_& module);

}  // namespace starhop
