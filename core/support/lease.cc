#include "core/support/lease.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <fstream>

#include "core/support/periodic.h"

namespace starhop {
namespace {

constexpr std::chrono::seconds kRenewal{3};
constexpr std::chrono::seconds kExpiry{30};

std::string host_name() {
  std::array<char, 256> name{};
  gethostname(name.data(), name.size() - 1);
  return name.data();
}

// Stamped by the file server, so the machines' clocks need not agree.
void touch(const Path& path) { utimensat(AT_FDCWD, path.c_str(), nullptr, 0); }

bool is_abandoned(const Path& file, bool alone_on_host) {
  std::string host;
  pid_t pid = 0;
  const bool is_named = static_cast<bool>(std::ifstream(file) >> host >> pid);
  if (is_named && host == host_name() && (alone_on_host || (kill(pid, 0) != 0 && errno == ESRCH))) return true;
  touch(file.parent_path());
  std::error_code gone;
  const auto renewed = last_write_time(file, gone);
  return gone || last_write_time(file.parent_path()) - renewed > kExpiry;
}

}  // namespace

Lease::Lease(Path file, bool alone_on_host) : file_(std::move(file)) {
  const auto create = [&] { return open(file_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666); };
  int descriptor = create();
  if (descriptor < 0 && errno == EEXIST) {
    if (is_abandoned(file_, alone_on_host)) unlink(file_.c_str());
    descriptor = create();
  }
  if (descriptor < 0 && errno == EEXIST)
    throw InUse("{}: in use by another process, or by one that was killed on another machine in the last {} s",
                file_.parent_path(), kExpiry.count());
  if (descriptor < 0) throw Failure("cannot write {}: {}", file_, std::generic_category().message(errno));
  dprintf(descriptor, "%s %d\n", host_name().c_str(), getpid());  // a lease with no name still expires
  close(descriptor);
  renewer_ = run_periodically(kRenewal, [this] { touch(file_); });
}

Lease::~Lease() { unlink(file_.c_str()); }

}  // namespace starhop
