#pragma once

#include <list>
#include <memory>
#include <nlohmann/json_fwd.hpp>

#include "core/config/options.h"

namespace CLI {
class App;
}

namespace starhop {

// Thrown when --help has been answered and there is nothing more to do.
struct HelpShown {};

// One command's arguments. CLI11 is slow to compile, so it stays behind this.
class CommandLine {
 public:
  CommandLine(std::string_view name, std::string_view about, std::vector<std::string> arguments);
  ~CommandLine();

  // A name with no dashes is positional.
  void add(const std::string& name, std::string& variable, const std::string& help, bool required = false);
  void add(const std::string& name, std::vector<std::string>& variable, const std::string& help, bool required = false);
  void add_switch(const std::string& name, bool& variable, const std::string& help);

  // Flags that set a key of `options`, by default the one named like the flag.
  void use(Options& options) { options_ = &options; }
  void add_key(const std::string& flag, const std::string& help, std::string key = "");
  void add_key_switch(const std::string& flag, const std::string& help);
  // --game, --rules and --seats, and those with --seed and --threads.
  void add_position_keys();
  void add_job_keys();
  // --set alone, and --set with an optional YAML file.
  void add_set();
  void add_config();
  void add_notation() { add("--notation", notation_, "For Xiangqi's moves: coordinates, wxf or chinese"); }
  void add_json() { add_switch("--json", json_, "Print one JSON value in place of text"); }

  // Throws InputError at anything wrong. Keys come from the YAML file first, then the flags, then --set.
  void parse();
  // The two halves of parse(), for a command that finds its YAML file among its other arguments.
  void parse_arguments();
  void apply_keys(const std::string& config_file);

  bool has_flag(const std::string& flag) const;
  // Whether a flag or --set gave this key, as opposed to the YAML file.
  bool overrides(std::string_view key) const;

  // The place of --notation among a game's.
  int notation(std::span<const std::string_view> names) const {
    return notation_.empty() ? 0 : in_context("--notation", [&] { return parse_choice(notation_, names); });
  }
  // Prints whichever was asked for.
  void print(const nlohmann::json& json, std::string_view text) const;

 private:
  struct Key {
    std::string flag;
    std::string key;
    std::vector<std::string> values;
  };

  Key& new_key(const std::string& flag, std::string key);

  std::unique_ptr<CLI::App> app_;
  std::vector<std::string> arguments_;
  Options* options_ = nullptr;
  std::list<Key> keys_;
  std::string config_file_;
  std::vector<std::string> assignments_;
  std::string notation_;
  bool json_ = false;
};

// How the user starts Starhop, for suggesting what to run next.
std::string command_name();

}  // namespace starhop
