#include "core/config/options.h"

#include <set>

#include "core/config/yaml_documents.h"

namespace starhop {
namespace {

constexpr uint64_t kLargestConfig = kMebibyte;

Options::Texts texts_of(const YAML::Node& node) {
  if (node.IsScalar()) return {node.Scalar()};
  if (node.IsNull()) throw InputError("it has no value");
  Options::Texts texts;
  for (const YAML::Node& item : node) {
    if (!node.IsSequence() || !item.IsScalar()) throw InputError("it takes a value or a list of values");
    texts.push_back(item.Scalar());
  }
  return texts;
}

class YamlReader {
 public:
  YamlReader(Options& options, const std::string& source, Options::OtherKeys other_keys)
      : options_(options), source_(source), other_keys_(other_keys) {}

  void read_section(const YAML::Node& section, const std::string& prefix) {
    for (const auto& entry : section) {
      const std::string key = prefix + entry.first.Scalar();
      const std::string place = fmt::format("{}:{}", source_, entry.first.Mark().line + 1);
      if (!seen_.insert(key).second) throw InputError("{}: {} is given twice", place, quote(key));
      const bool may_hold_keys = entry.second.IsMap() || entry.second.IsNull();
      if (may_hold_keys && options_.has_section(key)) {
        read_section(entry.second, key + ".");
        continue;
      }
      if (other_keys_ == Options::OtherKeys::kSkip && !options_.has_key(key)) continue;
      in_context(place, [&] {
        options_.require_key(key);
        options_.set(key, in_context(key, [&] { return texts_of(entry.second); }));
      });
    }
  }

 private:
  Options& options_;
  const std::string& source_;
  Options::OtherKeys other_keys_;
  std::set<std::string> seen_;
};

}  // namespace

bool is_yaml_file(const Path& path) {
  const std::string extension = path.extension();
  return equal_ignoring_case(extension, ".yaml") || equal_ignoring_case(extension, ".yml");
}

void require_same(const Path& folder, const Settings& stored, const Settings& wanted) {
  Settings every = stored;
  every.insert(wanted.begin(), wanted.end());
  const auto value = [](const Settings& settings, const std::string& key) {
    return settings.contains(key) ? quote(settings.at(key)) : "not set";
  };
  std::vector<std::string> differences;
  for (const auto& [key, unused] : every) {
    if (stored.contains(key) && wanted.contains(key) && stored.at(key) == wanted.at(key)) continue;
    const std::string difference = fmt::format("{} was {} and is now {}", key, value(stored, key), value(wanted, key));
    if (key == "command")
      throw InputError("{}: made by another command: {}; choose another folder", folder, difference);
    differences.push_back(difference);
  }
  if (differences.empty()) return;
  throw InputError("{}: made with other settings ({}); repeat those or choose another folder", folder,
                   fmt::join(differences, "; "));
}

Options::Option& Options::add_scalar(std::string key, std::function<void(std::string_view)> set,
                                     std::function<std::string()> get) {
  const auto set_one = [set = std::move(set)](const Texts& texts) {
    if (texts.size() != 1) throw InputError("it takes one value");
    set(trim(texts[0]));
  };
  return options_.emplace_back(std::move(key), false, set_one, [get = std::move(get)] { return Texts{get()}; });
}

Options::Option& Options::add(std::string key, std::string& variable, std::function<void(std::string&)> check) {
  const auto set = [&variable, check = std::move(check)](std::string_view text) {
    variable = text;
    if (check) check(variable);
  };
  return add_scalar(std::move(key), set, [&variable] { return variable; });
}

Options::Option& Options::add(std::string key, Texts& variable, std::function<void(std::string&)> check) {
  const auto set = [&variable, check = std::move(check)](const Texts& texts) {
    variable = texts;
    std::erase(variable, "");
    std::ranges::for_each(variable, check);
  };
  return options_.emplace_back(std::move(key), true, set, [&variable] { return variable; });
}

Options::Option& Options::add(std::string key, std::vector<int>& variable, int least, int most,
                              std::function<void(const std::vector<int>&)> check) {
  const auto set = [&variable, least, most, check = std::move(check)](const Texts& texts) {
    variable.clear();
    for (const std::string& text : texts)
      for (const std::string_view item : split(text, ", ")) variable.push_back(parse_number(item, least, most));
    if (variable.empty()) throw InputError("it takes one or more whole numbers from {} to {}", least, most);
    check(variable);
  };
  const auto get = [&variable] {
    Texts texts;
    for (const int item : variable) texts.push_back(std::to_string(item));
    return texts;
  };
  return options_.emplace_back(std::move(key), true, set, get);
}

Options::Option& Options::add(std::string key, bool& variable) {
  static constexpr std::array<std::string_view, 6> kNames = {"false", "true", "no", "yes", "off", "on"};
  return add_scalar(
      std::move(key), [&variable](std::string_view text) { variable = parse_choice(text, kNames) % 2 == 1; },
      [&variable] { return fmt::to_string(variable); });
}

bool Options::has_section(const std::string& name) const {
  return sections_.contains(name) ||
         std::ranges::any_of(options_, [&](const Option& option) { return option.key.starts_with(name + "."); });
}

size_t Options::index_of(std::string_view key) const {
  const auto found = std::ranges::find(options_, key, &Option::key);
  if (found == options_.end()) refuse_key(key);
  return found - options_.begin();
}

Settings* Options::section_of(std::string_view key) const {
  const size_t dot = key.find('.');
  const auto found = sections_.find(std::string(key.substr(0, dot)));
  return found != sections_.end() && dot < key.size() - 1 ? found->second : nullptr;
}

void Options::refuse_key(std::string_view key) const {
  const std::string section(key.substr(0, key.find('.')));
  const bool in_section = has_section(section);
  std::vector<std::string> allowed;
  for (const Option& option : options_)
    if (!in_section || option.key.starts_with(section + ".")) allowed.push_back(option.key);
  for (const auto& [name, unused] : sections_)
    if (!in_section || name == section) allowed.push_back(name + ".NAME");
  throw InputError("there is no key {}; the keys are {}", quote(key), fmt::join(allowed, ", "));
}

void Options::set(std::string_view key, const Texts& texts, std::string_view source) {
  if (Settings* section = section_of(key)) {
    if (texts.size() != 1) throw InputError("{}: it takes one value", key);
    (*section)[std::string(key.substr(key.find('.') + 1))] = trim(texts[0]);
    return;
  }
  Option& option = options_[index_of(key)];
  in_context(source.empty() ? key : source, [&] { option.set(texts); });
  option.given = true;
}

void Options::assign(std::string_view assignment) {
  const size_t equals = assignment.find('=');
  if (equals == std::string_view::npos) throw InputError("{} is not of the form KEY=VALUE", quote(assignment));
  const std::string_view key = key_of(assignment);
  const std::string value(trim(assignment.substr(equals + 1)));
  const bool is_yaml_list = value.starts_with('[') && section_of(key) == nullptr && options_[index_of(key)].is_list;
  set(key, is_yaml_list ? texts_of(parse_yaml(value, key).at(0)) : Texts{value});
}

void Options::read(const Path& yaml_file, OtherKeys other_keys) {
  read_text(read_file(yaml_file, kLargestConfig), yaml_file.string(), other_keys);
}

void Options::read_text(std::string yaml, const std::string& source, OtherKeys other_keys) {
  YamlReader reader(*this, source, other_keys);
  for (const YAML::Node& document : parse_yaml(std::move(yaml), source)) {
    if (!document.IsMap() && !document.IsNull())
      throw InputError("{}:{}: expected lines of the form `key: value`", source, document.Mark().line + 1);
    reader.read_section(document, "");
  }
}

std::vector<std::string> Options::given_keys() const {
  std::vector<std::string> keys;
  for (const Option& option : options_)
    if (option.given) keys.push_back(option.key);
  return keys;
}

Settings Options::all_settings() const {
  Settings settings;
  for (const Option& option : options_) settings[option.key] = fmt::to_string(fmt::join(option.get(), " "));
  for (const auto& [section, by_name] : sections_)
    for (const auto& [name, value] : *by_name) settings[fmt::format("{}.{}", section, name)] = value;
  return settings;
}

Settings Options::fixed_settings() const {
  Settings settings = all_settings();
  for (const Option& option : options_)
    if (option.may_change) settings.erase(option.key);
  return settings;
}

std::string Options::to_yaml() const {
  YAML::Node root;
  for (const Option& option : options_) {
    YAML::Node value = option.is_list ? YAML::Node(option.get()) : YAML::Node(option.get()[0]);
    if (option.is_list) value.SetStyle(YAML::EmitterStyle::Flow);
    const size_t dot = option.key.find('.');
    (dot == std::string::npos ? root[option.key] : root[option.key.substr(0, dot)][option.key.substr(dot + 1)]) = value;
  }
  return YAML::Dump(root) + "\n";
}

}  // namespace starhop
