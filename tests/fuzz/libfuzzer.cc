// The entry points for libFuzzer; scripts/fuzz builds and runs this. The first byte of an input picks the parser.
#include "core/support/error.h"
#include "core/support/files.h"
#include "tests/fuzz/parsers/parsers.h"

// NOLINTBEGIN(readability-identifier-naming)
extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
  const starhop::Path corpus = (*argv)[*argc - 1];
  if (!is_directory(corpus)) return 0;
  for (char number = 0; const starhop::Parser& parser : starhop::parsers()) {
    for (size_t i = 0; i < parser.examples.size(); ++i)
      starhop::write_file(corpus / fmt::format("{}-{}", parser.name, i), number + parser.examples[i]);
    ++number;
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) try {
  if (size == 0 || bytes[0] >= starhop::parsers().size()) return -1;
  starhop::parsers()[bytes[0]].check({reinterpret_cast<const char*>(bytes + 1), size - 1});
  return 0;
} catch (const starhop::InputError&) {
  return 0;
}
// NOLINTEND(readability-identifier-naming)
