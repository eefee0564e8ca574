#pragma once

#include <thread>

#include "core/support/files.h"

namespace starhop {

// A lock for file systems that have none, or none that other machines see, as Lustre without `flock`. It is a file that
// names its holder, who touches it every few seconds. One that has been left by a killed process is taken over.
class Lease {
 public:
  // Throws InUse if another process holds it. `alone_on_host` says that none on this machine can.
  Lease(Path file, bool alone_on_host);
  Lease(const Lease&) = delete;
  Lease& operator=(const Lease&) = delete;
  ~Lease();

 private:
  Path file_;
  std::jthread renewer_;
};

}  // namespace starhop
