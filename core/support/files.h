#pragma once

#include <fmt/std.h>

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/support/error.h"

namespace starhop {

using Path = std::filesystem::path;

inline constexpr uint64_t kMebibyte = uint64_t{1} << 20;

// Refuses a file of more than `most_bytes` without reading it.
std::string read_file(const Path& path, uint64_t most_bytes);

// The files in `folder` whose names end in `extension`, in order of name. Hidden files are left out.
std::vector<Path> list_files(const Path& folder, std::string_view extension);

// The folder that holds the running program.
Path program_folder();

// A file that is written under a hidden name and takes its real one, whole and on disk, at commit(). Until then an
// older file of that name is untouched; without commit() nothing is left behind.
class AtomicFile {
 public:
  explicit AtomicFile(Path path);
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  ~AtomicFile();

  void write(std::string_view bytes);
  void commit();
  const Path& path() const { return path_; }

  // Deletes what killed processes left of the files in `folder` whose names begin with `prefix`.
  static void remove_leftovers(const Path& folder, std::string_view prefix = "");

 private:
  void check(bool succeeded) const;

  Path path_;
  Path hidden_path_;
  int descriptor_;
};

void write_file(const Path& path, std::string_view bytes);

// Throws InputError if something has that name, and otherwise makes the folder that it will be in.
void require_new_file(const Path& path);
// STEM.EXTENSION, or with a number if that is taken.
Path unused_name(std::string_view stem, std::string_view extension);

// Whether `folder` is missing, or holds nothing but hidden files.
bool is_unused(const Path& folder);

// A new folder among the system's temporary files, which goes with this object.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const Path& path() const { return path_; }

 private:
  Path path_;
};

struct InUse : InputError {
  using InputError::InputError;
};

class Lease;

// Creates a folder and keeps other Starhop processes from writing the same `part` of it, or throws InUse. The lock
// lapses when the process ends, however it ends.
class FolderLock {
 public:
  explicit FolderLock(const Path& folder, int part = 0);
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

 private:
  int descriptor_;
  std::unique_ptr<Lease> lease_;
};

}  // namespace starhop
