#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace starhop {

// A line chart with intervals, drawn as SVG that needs no script and no style sheet.
struct Chart {
  struct Point {
    double x = 0;
    double y = 0;
    double low = y;
    double high = y;
  };
  struct Series {
    std::string name;
    std::vector<Point> points;
  };

  std::string title;
  std::string x_label;
  bool logarithmic_x = false;
  bool logarithmic_y = false;
  std::optional<std::pair<double, double>> y_range;  // fitted to the points if not given
  std::vector<Series> series;

  // A series is drawn in the style of its place in `legend`, which must name it.
  std::string svg(std::span<const std::string> legend) const;
};

// The key to every chart that is drawn with these names, as HTML.
std::string legend_html(std::span<const std::string> names);

}  // namespace starhop
