#pragma once

#include "train/report/page.h"
#include "train/report/run_history.h"

namespace starhop {

// Runs that are drawn as one line, which is their mean.
struct RunGroup {
  std::string label;
  std::vector<const RunHistory*> runs;
};

// The charts of strength and learning, and then the settings.
void add_run_charts(Page& page, std::span<const RunGroup> groups);

// A page that draws the runs together.
std::string run_report(std::span<const RunHistory> runs);

}  // namespace starhop
