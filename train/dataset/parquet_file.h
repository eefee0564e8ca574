#pragma once

#include <arrow/type_fwd.h>

#include "core/support/files.h"

namespace parquet::arrow {
class FileWriter;
}

namespace starhop {

// Writes Parquet with zstd and page checksums. The file has its name only after commit().
class ParquetFile {
 public:
  ParquetFile(const Path& path, const arrow::Schema& schema);
  ~ParquetFile();

  void write_group(const arrow::Table& rows);
  int64_t bytes() const;
  // `note` is stored in the file's metadata under kNoteKey.
  void commit(const std::string& note);

  static constexpr std::string_view kNoteKey = "starhop";

 private:
  class Sink;
  void check(const arrow::Status& status) const;

  std::shared_ptr<Sink> sink_;
  std::unique_ptr<parquet::arrow::FileWriter> writer_;
};

}  // namespace starhop
