#include "app/python/core/bindings.h"
#include "core/support/error.h"

NB_MODULE(_core, module) {
  using namespace starhop;
  nb::register_exception_translator([](const std::exception_ptr& thrown, void* /*payload*/) {
    try {
      std::rethrow_exception(thrown);
    } catch (const InputError& error) {
      PyErr_SetString(PyExc_ValueError, error.what());
    }
  });
  module.attr("__version__") = STARHOP_VERSION;
  bind_game(module);
  bind_batch_env(module);
  bind_jobs(module);
  bind_data(module);
}
