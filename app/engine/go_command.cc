#include "app/engine/go_command.h"

#include <functional>
#include <map>

#include "core/support/text.h"
#include "search/time_manager.h"

namespace starhop {

GoCommand GoCommand::parse(std::span<const std::string_view> words, const Context& context) {
  static constexpr std::array<std::string_view, 18> kWords = {
      "infinite", "ponder",    "draw",    "movetime",     "nodes",        "depth",
      "mate",     "wtime",     "btime",   "winc",         "binc",         "movestogo",
      "time",     "increment", "opptime", "oppincrement", "oppmovestogo", "searchmoves"};

  GoCommand go;
  std::map<std::string_view, double> given;
  for (size_t i = 0; i < words.size(); ++i) {
    const std::string_view word = kWords[parse_choice(words[i], kWords)];
    if (word == "searchmoves") {
      const auto is_keyword = [&](std::string_view next) {
        return std::ranges::any_of(kWords, std::bind_front(equal_ignoring_case, next));
      };
      while (i + 1 < words.size() && !is_keyword(words[i + 1])) go.search_moves.push_back(words[++i]);
      continue;
    }
    go.infinite |= word == "infinite";
    go.ponder |= word == "ponder";
    // UCCI writes `depth infinite`, and offers a draw, which is declined by moving.
    const bool is_unbounded = word == "depth" && i + 1 < words.size() && words[i + 1] == "infinite";
    if (word == "infinite" || word == "ponder" || word == "draw" || is_unbounded) continue;
    const std::string_view value = ++i < words.size() ? words[i] : "";
    // A clock that has run out may be sent as negative.
    given[word] = in_context(word, [&] { return parse_number(value, word.ends_with("time") ? -1e18 : 0, 1e18); });
  }

  const std::string_view clock = given.contains("time") ? "time" : context.seat == 0 ? "wtime" : "btime";
  if (given.contains(clock) && !given.contains("movetime")) {
    const double increment = given["increment"] + given[context.seat == 0 ? "winc" : "binc"];
    const auto moves_to_go = static_cast<int>(std::min(given["movestogo"], 1000.0));
    go.limits.think_by({context.clock_unit * given[clock], context.clock_unit * increment, moves_to_go},
                       context.overhead);
  }
  if (given.contains("mate")) given.emplace("depth", 2 * given["mate"]);
  if (given.contains("movetime")) go.limits.movetime = std::clamp(given["movetime"], kLeastMovetime, kLongestMovetime);
  if (given.contains("nodes")) go.limits.nodes = static_cast<int64_t>(std::max(given["nodes"], 1.0));
  if (given.contains("depth")) go.limits.depth = static_cast<int>(std::clamp<double>(given["depth"], 1, kMaxDepth));
  if (go.infinite) go.limits = {.nodes = kMostNodes};
  if (!go.limits.any()) go.limits = context.own_limits;
  return go;
}

}  // namespace starhop
