#include "search/chinese_checkers/solution.h"

namespace starhop::checkers {
namespace {

constexpr int kSolutionVersion = 1;
constexpr const char* kTable = "plies";

TensorFile::Shape table_shape(const Placements& placements) {
  return {static_cast<int64_t>(placements.size()), static_cast<int64_t>(placements.images() * placements.size())};
}

}  // namespace

void Solution::save(const Path& path, Rules rules, const Placements& placements, std::span<const char> table) {
  TensorFile file;
  file.metadata = {{"game", std::string(Position::kName)}, {"rules", std::string(kRuleNames[static_cast<int>(rules)])}};
  file.set_format(kSolutionFormat, kSolutionVersion);
  file.add(kTable, table, table_shape(placements));
  file.save(path);
}

Solution::Solution(const Path& path) : file_(TensorFile::load(path, UINT64_MAX)) {
  in_context(path.string(), [&] {
    file_.require_format(kSolutionFormat, kSolutionVersion);
    file_.note("checksum");
    rules_ = in_context("rules", [&] { return parse_rules<Position>(file_.note("rules")); });
    const Board& board = Variant::of(rules_).board;
    // Before the placements are listed, of which a damaged header could ask for millions.
    if (board.is_star() || std::pow(Placements::rough_count_on(board), 2) > static_cast<double>(file_size(path)))
      throw InputError("damaged: it is too small to solve {}", file_.note("rules"));
    placements_.emplace(board);
    table_ = file_.bytes<char>(kTable, table_shape(*placements_));
  });
}

Score Solution::score(const Position& position, int plies) const {
  const Placements::Index mover = placements_->index_of(position, position.to_move());
  const Placements::Index other = placements_->index_of(position, 1 - position.to_move());
  const size_t half_row = size_t{mover.number} * placements_->images() + (mover.image ^ other.image);
  const int entry = static_cast<uint8_t>(table_[half_row * placements_->size() + other.number]);
  if (entry == 0) return 0;
  const int plies_left = entry - 1;
  return (plies_left % 2 == 1 ? 1 : -1) * (kWinScore - plies - plies_left);
}

}  // namespace starhop::checkers
