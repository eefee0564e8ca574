#include "core/support/files.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <fstream>

#include "core/support/lease.h"

namespace starhop {
namespace {

constexpr std::string_view kUncommitted = ".partial";

std::string last_error() { return std::generic_category().message(errno); }

}  // namespace

std::string read_file(const Path& path, uint64_t most_bytes) {
  std::error_code error;
  const uint64_t size = std::filesystem::file_size(path, error);
  if (error) throw InputError("{}: {}", path, error.message());
  if (size > most_bytes) throw InputError("{}: larger than the limit of {} MiB", path, most_bytes / kMebibyte);
  std::string bytes(size, '\0');
  if (!std::ifstream(path, std::ios::binary).read(bytes.data(), static_cast<std::streamsize>(size)))
    throw InputError("{}: {}", path, last_error());
  return bytes;
}

std::vector<Path> list_files(const Path& folder, std::string_view extension) {
  std::vector<Path> files;
  if (!is_directory(folder)) return files;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    const std::string name = entry.path().filename();
    if (name.ends_with(extension) && !name.starts_with('.')) files.push_back(entry.path());
  }
  std::ranges::sort(files);
  return files;
}

Path program_folder() { return std::filesystem::read_symlink("/proc/self/exe").parent_path(); }

AtomicFile::AtomicFile(Path path)
    : path_(std::move(path)),
      hidden_path_(path_.parent_path() / fmt::format(".{}{}", path_.filename(), kUncommitted)),
      descriptor_(open(hidden_path_.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666)) {
  check(descriptor_ >= 0);
}

AtomicFile::~AtomicFile() {
  close(descriptor_);
  unlink(hidden_path_.c_str());
}

void AtomicFile::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    check(written >= 0);
    bytes.remove_prefix(written);
  }
}

void AtomicFile::commit() {
  check(fsync(descriptor_) == 0);
  check(rename(hidden_path_.c_str(), path_.c_str()) == 0);
  hidden_path_.clear();
}

void AtomicFile::remove_leftovers(const Path& folder, std::string_view prefix) {
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    const std::string name = entry.path().filename();
    if (name.starts_with(fmt::format(".{}", prefix)) && name.ends_with(kUncommitted)) remove(entry.path());
  }
}

void AtomicFile::check(bool succeeded) const {
  if (!succeeded) throw Failure("cannot write {}: {}", path_, last_error());
}

void write_file(const Path& path, std::string_view bytes) {
  AtomicFile file(path);
  file.write(bytes);
  file.commit();
}

TemporaryFolder::TemporaryFolder() {
  std::string name = std::filesystem::temp_directory_path() / "starhop-XXXXXX";
  if (mkdtemp(name.data()) == nullptr)
    throw Failure("cannot make {}: {}", name, std::generic_category().message(errno));
  path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  remove_all(path_, ignored);
}

void require_new_file(const Path& path) {
  if (exists(path)) throw InputError("{}: it exists already; remove it or choose another name", path);
  create_directories(absolute(path).parent_path());
}

Path unused_name(std::string_view stem, std::string_view extension) {
  Path path = fmt::format("{}{}", stem, extension);
  for (int number = 2; exists(path); ++number) path = fmt::format("{}-{}{}", stem, number, extension);
  return path;
}

bool is_unused(const Path& folder) {
  return !exists(folder) || (is_directory(folder) && list_files(folder, "").empty());
}

FolderLock::FolderLock(const Path& folder, int part) {
  std::error_code error;
  create_directories(folder, error);
  if (error) throw Failure("cannot create {}: {}", folder, error.message());
  descriptor_ = open((folder / ".lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  if (descriptor_ < 0) throw Failure("cannot write in {}: {}", folder, last_error());
  const flock one_byte{.l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = part, .l_len = 1};
  const bool is_locked = fcntl(descriptor_, F_OFD_SETLK, &one_byte) == 0;
  try {
    if (!is_locked && (errno == EAGAIN || errno == EACCES)) throw InUse("{}: in use by another process", folder);
    // Any other error means that the file system has no locks. Even one that has may keep them to this machine.
    lease_ = std::make_unique<Lease>(folder / fmt::format(".lease-{}", part), is_locked);
  } catch (...) {
    close(descriptor_);
    throw;
  }
}

FolderLock::~FolderLock() {
  lease_.reset();
  close(descriptor_);
}

}  // namespace starhop
