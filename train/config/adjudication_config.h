#pragma once

#include "core/config/options.h"
#include "search/score.h"

namespace starhop {

// When the players' scores end a game. A rule with no moves is off.
struct AdjudicationConfig {
  struct Rule {
    int after = 0;  // rounds
    int moves = 0;  // of each seat, in a row
    Score score = 0;
  };
  Rule resign;
  Rule draw;

  bool wanted() const { return resign.moves > 0 || draw.moves > 0; }

  void declare(Options& options) {
    options.add("resign", resign_text, [this](const std::string& text) { resign = parse(text, "MOVES,SCORE"); });
    options.add("draw", draw_text, [this](const std::string& text) { draw = parse(text, "AFTER,MOVES,SCORE"); });
  }

  std::string resign_text;
  std::string draw_text;

 private:
  static Rule parse(std::string_view text, std::string_view form) {
    if (text.empty()) return {};
    const std::vector<std::string_view> fields = split(text, ", ");
    const size_t count = split(form, ",").size();
    if (fields.size() != count) throw InputError("write {}, with SCORE in hundredths of the game's unit", form);
    return {.after = count == 3 ? parse_number(fields[0], 0, 10'000) : 0,
            .moves = parse_number(fields[count - 2], 1, 1000),
            .score = to_estimate(static_cast<float>(parse_number(fields[count - 1], count == 3 ? 0 : 1, 9000)) / 100)};
  }
};

}  // namespace starhop
