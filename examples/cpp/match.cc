// Rates Hard against Normal with an installed Starhop.
#include "train/arena/make_entrant.h"
#include "train/selfplay/evaluation.h"

int main() try {
  using namespace starhop;
  const auto player = [](const char* text) { return make_entrant<ChineseCheckers>(PlayerSpec::parse(text), 2); };
  const Tally tally = evaluate(player("hard"), player("normal"), ChineseCheckers::start(2), 200, 1);
  fmt::print("Hard won {} of {} games\n", tally.wins, tally.games);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
