#include "app/cli/common/command_line.h"

#include <CLI/CLI.hpp>
#include <nlohmann/json.hpp>

#include "search/games.h"

namespace starhop {

CommandLine::CommandLine(std::string_view name, std::string_view about, std::vector<std::string> arguments)
    : app_(std::make_unique<CLI::App>(std::string(about), fmt::format("{} {}", kProgramName, name))),
      arguments_(std::move(arguments)) {
  app_->allow_extras();
}

CommandLine::~CommandLine() = default;

void CommandLine::add(const std::string& name, std::string& variable, const std::string& help, bool required) {
  app_->add_option(name, variable, help)->required(required)->type_name(name.starts_with('-') ? "TEXT" : "");
}

void CommandLine::add(const std::string& name, std::vector<std::string>& variable, const std::string& help,
                      bool required) {
  const bool is_flag = name.starts_with('-');
  app_->add_option(name, variable, help)
      ->required(required)
      ->allow_extra_args(!is_flag)
      ->type_name(is_flag ? "TEXT" : "");
}

void CommandLine::add_switch(const std::string& name, bool& variable, const std::string& help) {
  app_->add_flag(name, variable, help);
}

CommandLine::Key& CommandLine::new_key(const std::string& flag, std::string key) {
  if (key.empty()) std::ranges::replace(key = flag.substr(2), '-', '_');
  return keys_.emplace_back(flag, std::move(key));
}

void CommandLine::add_key(const std::string& flag, const std::string& help, std::string key) {
  Key& added = new_key(flag, std::move(key));
  app_->add_option_function<std::string>(
          flag, [&added](const std::string& value) { added.values.push_back(value); }, help)
      ->trigger_on_parse()
      ->type_name("")
      ->default_str(options_->text_of(added.key));
}

void CommandLine::add_key_switch(const std::string& flag, const std::string& help) {
  app_->add_flag_callback(flag, [&added = new_key(flag, "")] { added.values = {"true"}; }, help);
}

void CommandLine::add_position_keys() {
  add_key("--game", fmt::to_string(fmt::join(Games::kNames, " or ")));
  Games::with(Games::kNames[0], [&]<Game G>() {
    add_key("--rules", fmt::format("In {}: {}", G::kName, rules_summary<G>()));
    add_key("--seats", fmt::format("The number of seats: {}", fmt::join(G::seat_counts({}), ", ")));
  });
}

void CommandLine::add_job_keys() {
  add_position_keys();
  add_key("--seed", "Decides every random choice");
  add_key("--threads", "0 is one for each core");
}

void CommandLine::add_set() { add("--set", assignments_, "KEY=VALUE, for any key of the YAML file; may be repeated"); }

void CommandLine::add_config() {
  add("CONFIG", config_file_, "A YAML file of settings; see configs/");
  add_set();
}

void CommandLine::parse() {
  parse_arguments();
  apply_keys(config_file_);
}

void CommandLine::parse_arguments() {
  std::string fault;
  try {
    app_->parse(std::vector(arguments_.rbegin(), arguments_.rend()));
  } catch (const CLI::CallForHelp&) {
    fmt::print("{}", app_->help());
    throw HelpShown();
  } catch (const CLI::ParseError& error) {
    fault = error.what();
  }
  if (const auto extras = app_->remaining(); !extras.empty()) {
    std::vector<std::string> names;
    for (const CLI::Option* option : app_->get_options()) names.push_back(option->get_name());
    throw InputError("unexpected argument {}; {} takes {}", quote(extras[0]), app_->get_name(), fmt::join(names, ", "));
  }
  if (!fault.empty()) throw InputError("{}; see {} --help", fault, app_->get_name());
}

void CommandLine::apply_keys(const std::string& config_file) {
  if (!config_file.empty()) options_->read(config_file);
  for (const Key& key : keys_)
    if (!key.values.empty()) options_->set(key.key, key.values, key.flag);
  for (const std::string& assignment : assignments_) in_context("--set", [&] { options_->assign(assignment); });
}

bool CommandLine::has_flag(const std::string& flag) const { return app_->count(flag) > 0; }

bool CommandLine::overrides(std::string_view key) const {
  const auto is_flag = [&](const Key& flag) { return flag.key == key && !flag.values.empty(); };
  const auto is_set = [&](std::string_view assignment) { return Options::key_of(assignment) == key; };
  return std::ranges::any_of(keys_, is_flag) || std::ranges::any_of(assignments_, is_set);
}

void CommandLine::print(const nlohmann::json& json, std::string_view text) const {
  fmt::print("{}", json_ ? json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + "\n" : text);
}

std::string command_name() {
  const char* script = std::getenv("STARHOP_COMMAND");
  return script != nullptr ? shell_word(script) : std::string(kProgramName);
}

}  // namespace starhop
