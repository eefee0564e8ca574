#pragma once

#include "train/report/chart.h"
#include "train/report/grid.h"

namespace starhop {

// A self-contained HTML page with no scripts. All text given to it stays text.
class Page {
 public:
  explicit Page(std::string_view title) : title_(escape_html(title)) {}

  void add_heading(std::string_view text) { body_ += "<h2>" + escape_html(text) + "</h2>\n"; }
  void add_paragraph(std::string_view text) { body_ += "<p>" + escape_html(text) + "</p>\n"; }
  void add(const Grid& grid) { body_ += grid.html(); }
  // A name has one style in every chart, and the page has one legend.
  void add(const std::vector<Chart>& charts);

  std::string html() const;

 private:
  std::string title_;
  std::string body_;
  std::vector<std::string> legend_;
  size_t legend_place_ = 0;  // in the body
};

}  // namespace starhop
