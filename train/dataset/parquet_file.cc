#include "train/dataset/parquet_file.h"

#include <arrow/io/interfaces.h>
#include <arrow/memory_pool.h>
#include <arrow/table.h>
#include <arrow/type_traits.h>
#include <arrow/util/key_value_metadata.h>
#include <parquet/arrow/writer.h>

#include "core/support/error.h"

namespace starhop {

// Parquet's writer is not safe to unwind through, so a failed write is kept here until it has returned.
class ParquetFile::Sink final : public arrow::io::OutputStream {
 public:
  explicit Sink(const Path& path) : file(path) {}

  using OutputStream::Write;
  arrow::Status Write(const void* data, int64_t size) override {
    try {
      if (!failure) file.write({static_cast<const char*>(data), static_cast<size_t>(size)});
    } catch (const Failure&) {
      failure = std::current_exception();
    }
    written += size;
    return arrow::Status::OK();
  }
  arrow::Result<int64_t> Tell() const override { return written; }
  arrow::Status Close() override { return arrow::Status::OK(); }
  bool closed() const override { return false; }

  AtomicFile file;
  int64_t written = 0;
  std::exception_ptr failure;
};

ParquetFile::ParquetFile(const Path& path, const arrow::Schema& schema) : sink_(std::make_shared<Sink>(path)) {
  constexpr int64_t kBatch = 16'384;
  parquet::WriterProperties::Builder properties;
  properties.memory_pool(arrow::system_memory_pool());  // the default pool clears many megabytes that it never uses
  properties.compression(arrow::Compression::ZSTD)->compression_level(1)->enable_page_checksum();
  // Statistics help readers skip rows by a plain column. On lists they only cost time.
  properties.disable_statistics()->disable_write_page_index()->write_batch_size(kBatch);
  properties.set_size_statistics_level(parquet::SizeStatisticsLevel::None);
  for (const auto& field : schema.fields())
    if (arrow::is_integer(field->type()->id())) properties.enable_statistics(field->name());
  auto opened = parquet::arrow::FileWriter::Open(schema, arrow::system_memory_pool(), sink_, properties.build());
  check(opened.status());
  writer_ = std::move(opened).ValueUnsafe();
}

ParquetFile::~ParquetFile() = default;

void ParquetFile::write_group(const arrow::Table& rows) {
  if (rows.num_rows() > 0) check(writer_->WriteTable(rows, rows.num_rows()));
}

int64_t ParquetFile::bytes() const { return sink_->written; }

void ParquetFile::commit(const std::string& note) {
  check(writer_->AddKeyValueMetadata(arrow::key_value_metadata({std::string(kNoteKey)}, {note})));
  check(writer_->Close());
  sink_->file.commit();
}

void ParquetFile::check(const arrow::Status& status) const {
  if (sink_->failure) std::rethrow_exception(sink_->failure);
  if (!status.ok()) throw Failure("cannot write {}: {}", sink_->file.path(), status.message());
}

}  // namespace starhop
