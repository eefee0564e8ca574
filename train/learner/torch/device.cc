#include "train/learner/torch/device.h"

#include <ATen/Context.h>
#include <ATen/Parallel.h>

#include <mutex>

#include "train/config/launcher.h"

namespace starhop {

c10::Device device_for(Device wanted) {
  const bool has_gpu = wanted != Device::kCpu && at::hasCUDA();
  if (wanted == Device::kCuda && !has_gpu)
    throw InputError("device: there is no CUDA device, or this LibTorch cannot use one; see docs/clusters.md");
  if (!has_gpu) return at::kCPU;
  return {at::kCUDA,
          static_cast<at::DeviceIndex>(environment_number("LOCAL_RANK", INT32_MAX).value_or(0) % at::getNumGPUs())};
}

SingleThreadedTorch::SingleThreadedTorch() {
  static std::mutex mutex;
  static std::weak_ptr<void> held;
  const std::scoped_lock lock(mutex);
  hold_ = held.lock();
  if (hold_) return;
  held = hold_ = {&mutex, [threads = at::get_num_threads()](void* /*token*/) { at::set_num_threads(threads); }};
  at::set_num_threads(1);
}

void SingleThreadedTorch::enter() { at::internal::lazy_init_num_threads(); }

}  // namespace starhop
