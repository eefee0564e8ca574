#include "train/report/grid.h"

#include "core/support/text.h"

namespace starhop {
namespace {

std::string csv_field(std::string_view text) {
  // A spreadsheet runs a field that starts with one of these as a formula, unless an apostrophe comes first.
  const bool like_formula = text.find_first_of("=+-@\t\r") == 0 && !to_number<double>(text);
  if (!like_formula && text.find_first_of(",;\"\r\n") == std::string_view::npos) return std::string(text);
  std::string field = like_formula ? "\"'" : "\"";
  for (const char c : text) field.append(c == '"' ? 2 : 1, c);
  return field + '"';
}

size_t characters(std::string_view text) {
  return std::ranges::count_if(text, [](char c) { return (c & 0xc0) != 0x80; });
}

}  // namespace

std::string escape_html(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    const bool is_markup = std::string_view("&<>\"'").contains(c);
    escaped += is_markup ? fmt::format("&#{};", int{c}) : std::string(1, c);
  }
  return escaped;
}

std::string Grid::text() const {
  std::vector<size_t> widths;
  for (const std::string& title : header) widths.push_back(characters(title));
  for (const auto& row : rows)
    for (size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], characters(row[i]));
  const auto line = [&](const std::vector<std::string>& row) {
    std::string text = fmt::format("{:<{}}", row[0], widths[0]);
    for (size_t i = 1; i < row.size(); ++i) text += fmt::format("  {:>{}}", row[i], widths[i]);
    return text + "\n";
  };
  std::string text = line(header);
  for (const auto& row : rows) text += line(row);
  return text;
}

std::string Grid::html() const {
  const auto line = [](const std::vector<std::string>& row, std::string_view tag) {
    std::string html = "<tr>";
    for (const std::string& cell : row) html += fmt::format("<{0}>{1}</{0}>", tag, escape_html(cell));
    return html + "</tr>\n";
  };
  std::string html = "<div class=\"scroll\"><table>\n" + line(header, "th");
  for (const auto& row : rows) html += line(row, "td");
  return html + "</table></div>\n";
}

std::string Grid::csv() const {
  const auto line = [](std::vector<std::string> row) {
    for (std::string& cell : row) cell = csv_field(cell);
    return fmt::format("{}\r\n", fmt::join(row, ","));
  };
  std::string csv = line(header);
  for (const auto& row : rows) csv += line(row);
  return csv;
}

}  // namespace starhop
