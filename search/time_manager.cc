#include "search/time_manager.h"

#include <algorithm>

#include "core/support/error.h"
#include "core/support/text.h"

namespace starhop {

TimeControl TimeControl::parse(std::string_view text) try {
  constexpr double kMostSeconds = 86'400;
  TimeControl control;
  if (const size_t slash = text.find('/'); slash != std::string_view::npos) {
    control.moves = parse_number(text.substr(0, slash), 1, 10'000);
    text.remove_prefix(slash + 1);
  }
  const size_t plus = text.find('+');
  control.base = 1000 * parse_number(text.substr(0, plus), 0.001, kMostSeconds);
  if (plus != std::string_view::npos) control.increment = 1000 * parse_number(text.substr(plus + 1), 0.0, kMostSeconds);
  return control;
} catch (const InputError& error) {
  throw InputError("{}; write [MOVES/]SECONDS[+INCREMENT], such as 10+0.1 or 40/60", error.what());
}

std::string TimeControl::text() const {
  return fmt::format("{}{:g}{}", moves > 0 ? fmt::format("{}/", moves) : "", base / 1000,
                     increment > 0 ? fmt::format("+{:g}", increment / 1000) : "");
}

void TimeControl::charge(GameClock& clock, double taken) const {
  clock.remaining += increment - taken;
  if (moves == 0 || --clock.moves_to_go > 0) return;
  clock.remaining += base;
  clock.moves_to_go = moves;
}

TimeAllowance allot_time(const GameClock& clock, double overhead) {
  constexpr int kUsualMovesToGo = 20;
  constexpr double kShareOfIncrement = 0.6;  // the rest keeps a reserve on the clock in a long game
  constexpr double kMostOverUsual = 4;

  const double available = std::max(clock.remaining - overhead, clock.remaining / 10);
  const int moves_to_go = clock.moves_to_go > 0 ? clock.moves_to_go : kUsualMovesToGo;
  const double fair_share = available / moves_to_go + kShareOfIncrement * clock.increment;
  const double most_to_risk = available * (moves_to_go == 1 ? 0.8 : 0.4);  // the increment comes only after the move
  return {std::min(fair_share, most_to_risk), std::min(kMostOverUsual * fair_share, most_to_risk)};
}

}  // namespace starhop
