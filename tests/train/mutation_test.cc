#include <gtest/gtest.h>

#include "core/support/error.h"
#include "core/support/random.h"
#include "tests/fuzz/parsers/parsers.h"

namespace starhop {
namespace {

std::string mutated(std::string text, Rng& rng) {
  for (int edits = 1 + rng.below(3); edits > 0 && !text.empty(); --edits) {
    const auto place = [&] { return static_cast<size_t>(rng.below(static_cast<int>(text.size()))); };
    const size_t at = place();
    const std::string piece =
        rng.below(4) == 0 ? std::string(1, static_cast<char>(rng.next())) : text.substr(place(), rng.below(6));
    text.replace(at, rng.below(3), piece);
  }
  return text;
}

TEST(Parsers, RefuseDamagedInputOrReadItConsistently) {
  constexpr int kMutations = 1500;
  Rng rng(1);
  testing::internal::CaptureStdout();  // the engines' answers
  std::vector<std::string> faults;
  for (const Parser& parser : parsers()) {
    for (const std::string& example : parser.examples) {
      for (int i = 0; i <= kMutations; ++i) {
        const std::string input = i == 0 ? example : mutated(example, rng);
        try {
          parser.check(input);
        } catch (const std::exception& error) {
          if (i == 0 || dynamic_cast<const InputError*>(&error) == nullptr)
            faults.push_back(fmt::format("{}: {} in {}", parser.name, error.what(), input));
        }
      }
    }
  }
  testing::internal::GetCapturedStdout();
  EXPECT_EQ(faults, std::vector<std::string>{});
}

}  // namespace
}  // namespace starhop
