// LibTorch's threads and devices. Its headers are slow to compile, so this one names just a device.
#pragma once

#include <c10/core/Device.h>

#include <memory>

#include "search/network/network.h"

namespace starhop {

// Throws InputError if it is not there. Each of torchrun's ranks gets a GPU of its own.
c10::Device device_for(Device wanted);

// While any of these lives, LibTorch works on just the thread that calls it, so that TBB owns all the cores. A Python
// program then gets its own setting back.
class SingleThreadedTorch {
 public:
  SingleThreadedTorch();
  // Each thread calls this before it calls LibTorch, or the maths library starts threads of its own under it.
  static void enter();

 private:
  std::shared_ptr<void> hold_;
};

}  // namespace starhop
