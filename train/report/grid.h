#pragma once

#include <string>
#include <vector>

namespace starhop {

// A table of text, written for a terminal, a page or a spreadsheet. The first column is labels.
struct Grid {
  std::vector<std::string> header;
  std::vector<std::vector<std::string>> rows;

  std::string text() const;
  std::string html() const;
  std::string csv() const;
};

std::string escape_html(std::string_view text);

}  // namespace starhop
