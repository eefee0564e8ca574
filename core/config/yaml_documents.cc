#include "core/config/yaml_documents.h"

#include <yaml-cpp/eventhandler.h>

#include <algorithm>
#include <sstream>
#include <utility>

#include "core/support/error.h"

namespace starhop {
namespace {

// At a stray comma, yaml-cpp 0.8 makes empty documents until memory runs out. This stops a dry run there.
class ProgressCheck final : public YAML::EventHandler {
  void OnDocumentStart(const YAML::Mark& mark) override {
    if (std::exchange(last_start_, mark.pos) == mark.pos) throw YAML::ParserException(mark, "unexpected character");
  }
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark&, YAML::anchor_t) override {}
  void OnAlias(const YAML::Mark&, YAML::anchor_t) override {}
  void OnScalar(const YAML::Mark&, const std::string&, YAML::anchor_t, const std::string&) override {}
  void OnSequenceStart(const YAML::Mark&, const std::string&, YAML::anchor_t, YAML::EmitterStyle::value) override {}
  void OnSequenceEnd() override {}
  void OnMapStart(const YAML::Mark&, const std::string&, YAML::anchor_t, YAML::EmitterStyle::value) override {}
  void OnMapEnd() override {}

  int last_start_ = -1;
};

}  // namespace

std::vector<YAML::Node> parse_yaml(std::string text, std::string_view source) {
  // YAML allows lines that end in CR alone, but yaml-cpp reads them as one.
  if (!text.contains('\n')) std::ranges::replace(text, '\r', '\n');
  try {
    std::istringstream stream(text);
    YAML::Parser parser(stream);
    ProgressCheck check;
    while (parser.HandleNextDocument(check)) continue;
    return YAML::LoadAll(text);
  } catch (const YAML::Exception& error) {
    throw InputError("{}:{}: not valid YAML: {}", source, error.mark.line + 1, error.msg);
  }
}

}  // namespace starhop
