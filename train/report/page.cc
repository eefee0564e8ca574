#include "train/report/page.h"

#include <fmt/format.h>

#include <algorithm>

namespace starhop {
namespace {

constexpr std::string_view kStyle = R"(
body { font: 15px/1.5 system-ui, sans-serif; color: #222; background: #fff; max-width: 1280px; margin: auto; padding: 1em; }
h1 { font-size: 1.6em; overflow-wrap: anywhere; }
h2 { font-size: 1.2em; margin-top: 1.6em; }
p { color: #555; max-width: 50em; }
.charts { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(360px, 100%), 1fr)); gap: 1em; align-items: start; }
.legend { position: sticky; top: 0; display: flex; flex-wrap: wrap; gap: 0 1.5em; margin: 0; padding: .5em 0; list-style: none; background: #fff; }
.scroll { overflow-x: auto; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; margin-bottom: 1em; }
th, td { padding: .3em .8em; text-align: right; border-bottom: 1px solid #e4e4e4; white-space: nowrap; }
th:first-child, td:first-child { text-align: left; padding-left: 0; }
)";

}  // namespace

void Page::add(const std::vector<Chart>& charts) {
  if (legend_.empty()) legend_place_ = body_.size();
  body_ += "<div class=\"charts\">\n";
  for (const Chart& chart : charts) {
    for (const Chart::Series& series : chart.series)
      if (!std::ranges::contains(legend_, series.name)) legend_.push_back(series.name);
    if (!chart.series.empty()) body_ += chart.svg(legend_);
  }
  body_ += "</div>\n";
}

std::string Page::html() const {
  return fmt::format(R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{0}</title>
<style>{1}</style>
<h1>{0}</h1>
{2}</html>
)",
                     title_, kStyle,
                     std::string(body_).insert(legend_place_, legend_.empty() ? "" : legend_html(legend_)));
}

}  // namespace starhop
