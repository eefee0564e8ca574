#include "train/dataset/position_rows.h"

#include <nlohmann/json.hpp>

#include "train/dataset/columns.h"

namespace starhop {

PositionWriter::PositionWriter(const Path& path, bool unique)
    : file_(path, *schema_of<PositionRow>()), unique_(unique) {}

void PositionWriter::add(std::vector<PositionRow> rows) {
  if (unique_) std::erase_if(rows, [&](const PositionRow& row) { return !seen_.insert(row.key).second; });
  rows_ += std::ssize(rows);
  file_.write_group(*to_table(rows));
}

int64_t PositionWriter::commit(std::string_view game) {
  const nlohmann::json note = {
      {"format", "starhop-positions"}, {"version", 1}, {"producer", "starhop " STARHOP_VERSION}, {"game", game}};
  file_.commit(note.dump());
  return rows_;
}

}  // namespace starhop
