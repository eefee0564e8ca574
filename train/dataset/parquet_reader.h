#pragma once

#include <parquet/arrow/reader.h>
#include <parquet/file_reader.h>

#include <nlohmann/json.hpp>

#include "core/support/files.h"
#include "core/support/text.h"

namespace starhop {

// Calls read(the file's reader). Whatever is wrong with the file becomes an InputError that names it.
template <class Read>
auto with_parquet_reader(const Path& path, Read read) {
  return in_context(path.string(), [&] {
    try {
      parquet::ReaderProperties properties;
      properties.set_page_checksum_verification(true);
      parquet::ArrowReaderProperties arrow_properties;
      arrow_properties.set_pre_buffer(false);  // it would start threads of its own
      parquet::arrow::FileReaderBuilder builder;
      PARQUET_THROW_NOT_OK(builder.OpenFile(path, false, properties));
      PARQUET_ASSIGN_OR_THROW(const auto reader, builder.properties(arrow_properties)->Build());
      return read(*reader);
    } catch (const parquet::ParquetException& error) {
      throw InputError("damaged, cut short or not Parquet: {}", fmt::join(split(error.what()), " "));
    } catch (const nlohmann::json::exception&) {
      throw InputError("its metadata is damaged");
    }
  });
}

}  // namespace starhop
