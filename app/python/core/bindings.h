// What the parts of the Python module share.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/unique_ptr.h>
#include <nanobind/stl/vector.h>

#include <numeric>

#include "app/python/common/arrays.h"

namespace starhop {

void bind_game(nb::module_& module);
void bind_batch_env(nb::module_& module);
void bind_jobs(nb::module_& module);
void bind_data(nb::module_& module);

}  // namespace starhop
