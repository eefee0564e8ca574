// Between C++ values and Arrow columns. A struct with for_each_field() becomes a table with a column for each field.
#pragma once

#include <arrow/api.h>
#include <arrow/compute/cast.h>
#include <parquet/exception.h>

#include "train/selfplay/game_record.h"

namespace starhop {

template <class T>
struct Column {
  using Traits = arrow::CTypeTraits<T>;
  using Builder = Traits::BuilderType;
  using Array = Traits::ArrayType;

  static std::shared_ptr<arrow::DataType> type() { return Traits::type_singleton(); }

  static bool is_null(const T& value) {
    if constexpr (std::signed_integral<T>) return value == kNull<T>;
    if constexpr (std::floating_point<T>) return std::isnan(value);
    return false;
  }

  static void append(Builder& builder, const T& value) {
    PARQUET_THROW_NOT_OK(is_null(value) ? builder.AppendNull() : builder.Append(value));
  }

  static T read(const Array& array, int64_t row) {
    if (array.IsValid(row)) return T(array.GetView(row));
    if constexpr (std::signed_integral<T>) return kNull<T>;
    if constexpr (std::floating_point<T>) return NAN;
    throw InputError("a value is missing");
  }
};

template <>
struct Column<Ending> : Column<std::string> {
  static void append(Builder& builder, Ending ending) { PARQUET_THROW_NOT_OK(builder.Append(name_of(ending))); }
  static Ending read(const Array& array, int64_t row) {
    return static_cast<Ending>(parse_choice(array.GetView(row), kEndingNames));
  }
};

template <class T>
struct Column<std::vector<T>> {
  using Builder = arrow::ListBuilder;
  using Array = arrow::ListArray;

  static std::shared_ptr<arrow::DataType> type() { return arrow::list(arrow::field("element", Column<T>::type())); }

  static void append(Builder& builder, const std::vector<T>& items) {
    PARQUET_THROW_NOT_OK(builder.Append());
    auto& item_builder = static_cast<Column<T>::Builder&>(*builder.value_builder());
    auto rest = items.begin();
    if constexpr (std::integral<T>) {
      // Nulls come first if at all, as the values of opening moves do, so most of a list goes in as one block.
      rest = std::find_if(items.rbegin(), items.rend(), Column<T>::is_null).base();
    } else {
      rest = items.end();
    }
    for (auto item = items.begin(); item != rest; ++item) Column<T>::append(item_builder, *item);
    if constexpr (std::integral<T>)
      if (rest != items.end()) PARQUET_THROW_NOT_OK(item_builder.AppendValues(&*rest, items.end() - rest));
  }

  static std::vector<T> read(const Array& array, int64_t row) {
    const auto& items = static_cast<const Column<T>::Array&>(*array.values());
    const int64_t first = array.value_offset(row);
    std::vector<T> values(array.value_length(row));
    for (size_t i = 0; i < values.size(); ++i) values[i] = Column<T>::read(items, first + static_cast<int64_t>(i));
    return values;
  }
};

template <class Row>
std::shared_ptr<arrow::Schema> schema_of() {
  arrow::FieldVector fields;
  Row::for_each_field(
      [&]<class T>(const char* name, T Row::*) { fields.push_back(arrow::field(name, Column<T>::type())); });
  return arrow::schema(fields);
}

template <class Row>
std::shared_ptr<arrow::Table> to_table(const std::vector<Row>& rows) {
  arrow::ArrayVector columns;
  Row::for_each_field([&]<class T>(const char* /*name*/, T Row::* field) {
    const auto builder = arrow::MakeBuilder(Column<T>::type(), arrow::system_memory_pool()).ValueOrDie();
    for (const Row& row : rows) Column<T>::append(static_cast<Column<T>::Builder&>(*builder), row.*field);
    PARQUET_THROW_NOT_OK(builder->Finish(&columns.emplace_back()));
  });
  return arrow::Table::Make(schema_of<Row>(), columns);
}

// Columns are cast to the fields' types. A field that has none keeps its default, and other columns are left out.
template <class Row>
std::vector<Row> from_table(const arrow::Table& table) {
  PARQUET_THROW_NOT_OK(table.ValidateFull());
  std::vector<Row> rows(table.num_rows());
  Row::for_each_field([&]<class T>(const char* name, T Row::* field) {
    auto column = table.GetColumnByName(name);
    if (!column) return;
    if (!column->type()->Equals(Column<T>::type())) {
      const auto cast = arrow::compute::Cast(column, Column<T>::type());
      if (!cast.ok())
        throw InputError("column {} must fit {}: {}", name, Column<T>::type()->ToString(), cast.status().message());
      column = cast->chunked_array();
    }
    auto row = rows.begin();
    for (const auto& chunk : column->chunks())
      for (int64_t i = 0; i < chunk->length(); ++i, ++row)
        (*row).*field = Column<T>::read(static_cast<const Column<T>::Array&>(*chunk), i);
  });
  return rows;
}

}  // namespace starhop
