#include "train/report/sweep_report.h"

#include <nlohmann/json.hpp>

namespace starhop {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SweepReport::Row, variant, seats, elo, seeds, margin)

namespace {

constexpr std::string_view kPage = "report.html";

Grid grid_of(std::span<const SweepReport::Row> rows) {
  Grid grid{{"variant", "seats", "Elo over the baseline", "each seed", "95% of the games alone"}};
  for (const auto& [variant, seats, elo, seeds, margin] : rows) {
    grid.rows.push_back({variant, std::to_string(seats), fmt::format("{:+.0f}", elo),
                         fmt::format("{:+.0f}", fmt::join(seeds, " ")), fmt::format("±{:.0f}", margin)});
  }
  return grid;
}

std::string csv_of(std::span<const SweepReport::Row> rows) {
  Grid grid{{"variant", "seats", "seed", "elo", "margin"}};
  for (const SweepReport::Row& row : rows) {
    for (size_t i = 0; i < row.seeds.size(); ++i) {
      grid.rows.push_back({row.variant, std::to_string(row.seats), std::to_string(i + 1),
                           fmt::format("{:.1f}", row.seeds[i]), fmt::format("{:.1f}", row.margin)});
    }
  }
  return grid.csv();
}

}  // namespace

SweepReport SweepReport::load(const Path& folder) try {
  const auto json = nlohmann::json::parse(read_file(folder / kFile, kMebibyte));
  return {json.at("results"), json.at("adjudicated"), json.at("remarks")};
} catch (const nlohmann::json::exception& error) {
  throw InputError("{}: damaged: {}", folder / kFile, error.what());
}

void SweepReport::save(const Path& folder, std::span<const RunGroup> variants) const {
  Page page("Starhop sweep " + folder.string());
  page.add(grid_of(rows));
  for (const std::string& remark : remarks) page.add_paragraph(remark);
  page.add_paragraph("Each curve is the mean of a variant's seeds.");
  add_run_charts(page, variants);
  write_file(folder / kPage, page.html());
  write_file(folder / "sweep.csv", csv_of(rows));
  write_file(folder / kFile, json().dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + "\n");
}

nlohmann::json SweepReport::json() const {
  return {{"results", rows}, {"adjudicated", adjudicated}, {"remarks", remarks}};
}

std::string SweepReport::text(const Path& folder) const {
  std::string text = grid_of(rows).text();
  for (const std::string& remark : remarks) text += remark + "\n";
  return text + fmt::format("Charts: {}\n", folder / kPage);
}

}  // namespace starhop
