#include "app/python/common/jobs.h"
#include "app/python/core/bindings.h"

NB_MODULE(_core, module) {
  using namespace starhop;
  bind_common(module);
  module.attr("__version__") = STARHOP_VERSION;
  bind_game(module);
  bind_batch_env(module);
  bind_jobs(module);
  bind_data(module);
}
