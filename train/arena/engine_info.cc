#include "train/arena/engine_info.h"

#include "core/support/text.h"

namespace starhop {
namespace {

Score mate_score(int64_t plies, bool is_win) {
  const auto score = static_cast<Score>(kWinScore - std::min<int64_t>(plies, kWinScore - kLargestEstimate - 1));
  return is_win ? score : -score;
}

}  // namespace

void EngineInfo::read(std::string_view line) {
  constexpr int kUcciMate = 10'000;  // less the plies to it
  constexpr int kLeastUcciMate = 9'900;
  if (!line.starts_with("info ")) return;

  EngineInfo info = *this;
  const std::vector<std::string_view> words = split(line.substr(0, std::min(line.find(" pv "), line.find(" string "))));
  for (size_t i = 1; i + 1 < words.size(); ++i) {
    const std::string_view word = words[i];
    const std::optional<int64_t> read = to_number<int64_t>(words[i + 1]);
    if (!read) continue;
    const int64_t number = std::clamp<int64_t>(*read, -INT32_MAX, INT32_MAX);
    if (word == "multipv" && number != 1) return;
    if (word == "depth") info.depth = static_cast<int>(std::clamp<int64_t>(number, 0, INT16_MAX));
    if (word == "nodes") info.nodes = std::max<int64_t>(*read, 0);
    if (word == "mate") info.score = mate_score(2 * std::abs(number) - (number > 0), number > 0);
    // UCCI gives a bare number.
    if (word == "cp" || word == "score") info.score = to_estimate(static_cast<float>(number) / 100);
    if (word == "score" && std::abs(number) > kLeastUcciMate && std::abs(number) <= kUcciMate)
      info.score = mate_score(kUcciMate - std::abs(number), number > 0);
  }
  *this = info;
}

}  // namespace starhop
