#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "core/support/files.h"
#include "core/support/text.h"

namespace starhop {

// Settings as text, by key.
using Settings = std::map<std::string, std::string>;

// Throws InputError, naming each difference, unless a folder's `stored` settings are those now `wanted`.
void require_same(const Path& folder, const Settings& stored, const Settings& wanted);

bool is_yaml_file(const Path& path);

// Ties keys to variables, each with what it allows, so that YAML, flags and PLAYER strings are all checked in one way.
// A dot in a key is a level of nesting in YAML. The variables must outlive this.
class Options {
 public:
  using Texts = std::vector<std::string>;

  struct Option {
    std::string key;
    bool is_list = false;
    std::function<void(const Texts&)> set;
    std::function<Texts()> get;
    bool may_change = false;  // when a job is resumed
    bool given = false;
  };

  template <class Number>
  Option& add(std::string key, Number& variable, std::type_identity_t<Number> least,
              std::type_identity_t<Number> most) {
    return add_scalar(
        std::move(key), [&variable, least, most](std::string_view text) { variable = parse_number(text, least, most); },
        [&variable] { return fmt::to_string(variable); });
  }

  template <class Enum>
    requires std::is_enum_v<Enum>
  Option& add(std::string key, Enum& variable, std::span<const std::string_view> names) {
    return add_scalar(
        std::move(key),
        [&variable, names](std::string_view text) { variable = static_cast<Enum>(parse_choice(text, names)); },
        [&variable, names] { return std::string(names[static_cast<int>(variable)]); });
  }

  // `check` throws InputError at a wrong value, and may put a right one into its usual form.
  Option& add(std::string key, std::string& variable, std::function<void(std::string&)> check = {});
  Option& add(std::string key, Texts& variable, std::function<void(std::string&)> check);
  Option& add(std::string key, std::vector<int>& variable, int least, int most,
              std::function<void(const std::vector<int>&)> check);
  Option& add(std::string key, bool& variable);
  // Takes any key of the form SECTION.NAME, for names that only something else can check.
  void add_section(std::string section, Settings& by_name) { sections_[std::move(section)] = &by_name; }

  // An error names `source`, or else the key.
  void set(std::string_view key, const Texts& texts, std::string_view source = "");
  // From KEY=VALUE.
  void assign(std::string_view assignment);
  static std::string_view key_of(std::string_view assignment) {
    return trim(assignment.substr(0, assignment.find('=')));
  }
  enum class OtherKeys : uint8_t { kRefuse, kSkip };
  void read(const Path& yaml_file, OtherKeys other_keys = OtherKeys::kRefuse);

  // `source` names the text in errors.
  void read_text(std::string yaml, const std::string& source, OtherKeys other_keys = OtherKeys::kRefuse);
  void require_key(std::string_view key) const {
    if (!has_key(key)) refuse_key(key);
  }
  bool has_key(std::string_view key) const {
    return std::ranges::contains(options_, key, &Option::key) || section_of(key) != nullptr;
  }
  bool has_section(const std::string& name) const;
  std::string text_of(std::string_view key) const {
    return fmt::to_string(fmt::join(options_[index_of(key)].get(), ","));
  }
  bool given(std::string_view key) const { return options_[index_of(key)].given; }
  std::vector<std::string> given_keys() const;
  Settings all_settings() const;
  // Those that define a job, as opposed to how long it runs and on what.
  Settings fixed_settings() const;
  // Text that read() turns back into the present values.
  std::string to_yaml() const;

 private:
  Option& add_scalar(std::string key, std::function<void(std::string_view)> set, std::function<std::string()> get);
  size_t index_of(std::string_view key) const;
  [[noreturn]] void refuse_key(std::string_view key) const;
  Settings* section_of(std::string_view key) const;

  std::vector<Option> options_;
  std::map<std::string, Settings*> sections_;
};

}  // namespace starhop
