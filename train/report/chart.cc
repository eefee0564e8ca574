#include "train/report/chart.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "train/report/grid.h"

namespace starhop {
namespace {

constexpr double kWidth = 420;
constexpr double kLeft = 48;
constexpr double kRight = 404;
constexpr double kTop = 32;
constexpr double kBottom = 212;
constexpr double kHeight = 254;

// Okabe and Ito's colours, which the colour-blind can tell apart. Dashes set later series off from earlier ones.
constexpr std::array<std::string_view, 6> kColours = {"#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9"};
constexpr std::array<std::string_view, 3> kDashes = {"none", "6 3", "2 2"};

std::string stroke(size_t series) {
  return fmt::format(R"(fill="none" stroke="{}" stroke-width="2" stroke-dasharray="{}")",
                     kColours[series % kColours.size()], kDashes[series / kColours.size() % kDashes.size()]);
}

std::string label(double x, double y, std::string_view anchor, std::string_view text, std::string_view style = "") {
  return fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" text-anchor=\"{}\" {}>{}</text>\n", x, y, anchor, style,
                     escape_html(text));
}

// Maps values to pixels.
struct Axis {
  double from_pixel;
  double to_pixel;
  bool logarithmic = false;
  double least = HUGE_VAL;
  double most = -HUGE_VAL;

  void include(double value) {
    least = std::min(least, value);
    most = std::max(most, value);
  }

  void make_room() {
    if (least > most) least = most = 1;
    if (least < most) return;
    least = logarithmic ? least / 2 : least - 1;
    most = logarithmic ? most * 2 : most + 1;
  }

  double pixel(double value) const {
    const double part =
        logarithmic ? std::log(value / least) / std::log(most / least) : (value - least) / (most - least);
    return std::lerp(from_pixel, to_pixel, std::clamp(part, 0.0, 1.0));
  }

  std::vector<double> ticks() const {
    std::vector<double> values;
    if (logarithmic && most > 10 * least) {
      for (int power = static_cast<int>(std::floor(std::log10(least))); std::pow(10, power) <= most; ++power)
        for (const double times : {1, 3}) values.push_back(times * std::pow(10, power));
    } else {
      double step = std::pow(10, std::floor(std::log10((most - least) / 6)));
      for (const double times : {2.0, 2.5, 2.0}) step *= (most - least) / step > 6 ? times : 1;
      for (int i = 0; i <= 7; ++i) values.push_back((std::floor(least / step) + i) * step);
    }
    const double slack = 1e-9 * (most - least);
    std::erase_if(values, [&](double value) { return value < least - slack || value > most + slack; });
    return values;
  }
};

std::string draw_series(const Chart::Series& series, size_t number, const Axis& x, const Axis& y) {
  constexpr size_t kMostMarkers = 12;
  const std::string_view colour = kColours[number % kColours.size()];
  const auto at = [&](double across, double up) { return fmt::format("{:.1f},{:.1f} ", x.pixel(across), y.pixel(up)); };
  std::string line;
  std::string upper;
  std::string lower;
  std::string markers;
  for (const Chart::Point& point : series.points) {
    line += at(point.x, point.y);
    upper += at(point.x, point.high);
    lower.insert(0, at(point.x, point.low));
    if (series.points.size() > kMostMarkers) continue;
    markers += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="3" fill="{}"/><path d="M{}L{}" stroke="{}"/>)",
                           x.pixel(point.x), y.pixel(point.y), colour, at(point.x, point.low), at(point.x, point.high),
                           colour);
  }
  return fmt::format(R"(<polygon points="{}{}" fill="{}" opacity="0.15"/><polyline points="{}" {}/>{})", upper, lower,
                     colour, line, stroke(number), markers);
}

}  // namespace

std::string legend_html(std::span<const std::string> names) {
  std::string items;
  for (size_t i = 0; i < names.size(); ++i)
    items += fmt::format(R"(<li><svg width="22" height="10"><path d="M0,5h22" {}/></svg> {}</li>)", stroke(i),
                         escape_html(names[i]));
  return fmt::format("<ul class=\"legend\">{}</ul>\n", items);
}

std::string Chart::svg(std::span<const std::string> legend) const {
  Axis x{kLeft, kRight, logarithmic_x};
  Axis y{kBottom, kTop, logarithmic_y};
  for (const Series& one : series) {
    for (const Point& point : one.points) {
      x.include(point.x);
      y.include(point.low);
      y.include(point.high);
    }
  }
  if (y_range) std::tie(y.least, y.most) = *y_range;
  x.make_room();
  y.make_room();

  std::string svg = fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {} {}" role="img" aria-label="{}" )"
      R"(font-family="system-ui, sans-serif" font-size="11" fill="#333"><rect width="100%" height="100%" fill="#fff"/>)",
      kWidth, kHeight, escape_html(title));
  svg += label(kLeft, 18, "start", title, R"(font-size="13" font-weight="600")");
  for (const double tick : y.ticks()) {
    svg += fmt::format(R"(<path d="M{},{:.1f}H{}" stroke="#e4e4e4"/>)", kLeft, y.pixel(tick), kRight);
    svg += label(kLeft - 6, y.pixel(tick) + 4, "end", fmt::format("{:g}", tick));
  }
  for (const double tick : x.ticks()) svg += label(x.pixel(tick), kBottom + 16, "middle", fmt::format("{:g}", tick));
  svg += label((kLeft + kRight) / 2, kBottom + 32, "middle", x_label);
  for (const Series& one : series) svg += draw_series(one, std::ranges::find(legend, one.name) - legend.begin(), x, y);
  return svg + "</svg>\n";
}

}  // namespace starhop
