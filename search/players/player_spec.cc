#include "search/players/player_spec.h"

#include <xxhash.h>

#include <nlohmann/json.hpp>

#include "search/games.h"
#include "search/players/boards.h"
#include "search/players/registry.h"
#include "search/solution_file.h"

namespace starhop {
namespace {

constexpr std::string_view kEnginePrefix = "engine:";
constexpr std::array<std::string_view, 8> kEngineKeys = {"name", "depth",   "nodes",    "movetime",
                                                         "tc",   "timeout", "protocol", "log"};

// Stored jobs from before these keys existed must still match, so they count only when they are set.
constexpr std::array<std::string_view, 3> kLaterKeys = {"simulations", "root_noise", "tc"};

void add_search_options(Options& options, PlayerSpec& spec) {
  SearchSettings& search = spec.search;
  options.add("simulations", spec.limits.simulations, 1, 1 << 30);
  options.add("device", spec.device, kDeviceNames).may_change = true;
  options.add("search", search.strategy, kStrategyNames);
  options.add("width", search.width, 0, 1000);
  options.add("hash", search.hash, 1, SearchSettings::kMostHash);
  options.add("threads", search.threads, 1, SearchSettings::kMostThreads);
  options.add("tree", search.tree, 1, SearchSettings::kMostHash);
  options.add("exploration", search.exploration, 0, 100);
  options.add("root_noise", search.root_noise, 0, 1);
  options.add("leaves", search.leaves, kLeavesNames);
  options.add("habits", search.habits);
  options.add("candidates", search.candidates, 0, 1000);
  options.add("rounds", search.rounds, 0, 16);
  options.add("quick_replies", search.quick_replies, 0, 1);
  options.add("noise", search.noise, 0, 100);
  options.add("blend", search.blend, 0, 1);
  options.add("stake", search.stake, 0, 50);
  options.add("finisher", search.finisher);
  options.add("trades", search.trades);
}

template <Game G>
bool is_read(std::string_view key, const PlayerSpec& spec, Strategy strategy) {
  constexpr bool kIsWrapped = requires { &GameTraits<G>::wrap_search; };
  const SearchSettings& search = spec.search;
  const bool is_mcts = strategy == Strategy::kMcts;
  const bool is_sampled = strategy == Strategy::kSampled;
  const bool is_greedy = strategy == Strategy::kGreedy;
  if (key == "search") return true;
  if (key == "finisher" || key == "trades") return !is_greedy && kIsWrapped;
  if (key == "device") return spec.has_policy;
  if (key == "root_noise") return spec.has_policy && !is_greedy;
  if (key == "simulations" || key == "tree" || key == "exploration") return is_mcts || strategy == Strategy::kGumbel;
  if (spec.has_policy) return false;

  if (key == "hash" || key == "threads") return is_alpha_beta(strategy);
  if (key == "leaves") return is_mcts;
  if (key == "habits") return is_mcts && Race<G>;
  if (key == "noise") return is_sampled || (is_mcts && (Race<G> || search.leaves == Leaves::kPlayouts));
  if (key == "width")
    return search.width == 0 || !(is_greedy || is_sampled || (HasOwnAlphaBeta<G> && is_alpha_beta(strategy)));
  return is_sampled;
}

// Why this search cannot play as it is set, or nothing.
std::string search_fault(PlayerSpec spec, const BoardLayout& layout) {
  const Strategy strategy = spec.search.strategy;
  const bool needs_policy = strategy == Strategy::kGumbel;
  const bool may_use_policy =
      needs_policy || strategy == Strategy::kAuto || strategy == Strategy::kMcts || strategy == Strategy::kGreedy;
  if (needs_policy && !spec.has_policy) return "search=gumbel needs a network with a policy; see docs/alphazero.md";
  if (spec.has_policy && !may_use_policy)
    return fmt::format("search={}: a network with a policy plays by mcts, gumbel or greedy",
                       kStrategyNames[static_cast<int>(strategy)]);
  if (strategy == Strategy::kAlphaBeta && layout.seats > 2)
    return fmt::format("alpha-beta is for two seats; with {} use paranoid or best-reply", layout.seats);

  PlayerSpec usual;
  Options options;
  Options defaults;
  add_search_options(options, spec);
  add_search_options(defaults, usual);
  std::string fault;
  Games::with(layout.game, [&]<Game G>() {
    const Strategy used = spec.strategy<G>(parse_rules<G>(layout.rules));
    for (const auto& [key, value] : options.all_settings()) {
      if (value == defaults.text_of(key) || is_read<G>(key, spec, used)) continue;
      fault =
          fmt::format("{}={} would have no effect on search={} in {}{}; see docs/players.md", key, value,
                      kStrategyNames[static_cast<int>(used)], layout.game, spec.has_policy ? ", with a policy" : "");
    }
  });
  return fault;
}

// The kinds that are written as a word, in any game.
std::vector<std::string> named_kinds() {
  std::vector<std::string> names;
  for (const std::string_view game : Games::kNames) {
    Games::with(game, [&]<Game G>() {
      for (const std::string& kind : PlayerRegistry<G>::get().kinds())
        if (!kind.starts_with('<') && !std::ranges::contains(names, kind)) names.push_back(kind);
    });
  }
  return names;
}

// Each kind of player has only the options that can have an effect on it.
Options options_of(PlayerSpec& spec) {
  Options options;
  options
      .add("name", spec.name,
           [](const std::string& name) {
             const auto is_control = [](unsigned char c) { return std::iscntrl(c); };
             if (name.empty() || std::ranges::any_of(name, is_control)) throw InputError("it must be one line of text");
           })
      .may_change = true;
  if (!spec.has_search() && !spec.is_engine()) return options;
  options.add("depth", spec.limits.depth, 1, kMaxDepth);
  options.add("nodes", spec.limits.nodes, 1, kMostNodes);
  options.add("movetime", spec.limits.movetime, kLeastMovetime, kLongestMovetime);
  options.add("tc", spec.tc, check_time_control);
  if (spec.is_engine()) {
    options.add("timeout", spec.timeout, 0.01, 86400);
    options.add("protocol", spec.protocol, kProtocolNames);
    options.add("log", spec.log).may_change = true;
    options.add_section("option", spec.engine_options);
  } else {
    add_search_options(options, spec);
    options.add_section("tune", spec.search.tuning);
  }
  return options;
}

// Where the options begin. Commands and paths may hold commas, so options are recognised from the end.
size_t end_of_source(std::string_view text, const Path& base) {
  size_t end = text.size();
  for (size_t comma = 0; end > 0 && (comma = text.rfind(',', end - 1)) != std::string_view::npos; end = comma) {
    const std::string_view piece = text.substr(comma + 1, end - comma - 1);
    const std::string_view key = trim(piece.substr(0, piece.find('=')));
    std::error_code ignored;
    const bool is_engine_option =
        piece.contains('=') && (std::ranges::contains(kEngineKeys, key) || key.starts_with("option."));
    const bool is_source =
        text.starts_with(kEnginePrefix) ? !is_engine_option : exists(base / text.substr(0, end), ignored);
    if (is_source) break;
  }
  return end;
}

// Beside the programs in a build, and under share/ once installed.
Path shipped_networks() {
  if (!PlayerSpec::shipped_networks.empty()) return PlayerSpec::shipped_networks;
  const Path programs = program_folder();
  return exists(programs / "models") ? programs / "models" : programs.parent_path() / "share/starhop/models";
}

// A folder may keep the networks for some rules in a folder of that name.
Path file_among(const Path& networks, const BoardLayout& layout) {
  if (!is_directory(networks)) return networks;
  const std::string name = network_file_name(layout.game, layout.seats);
  return exists(networks / layout.rules / name) ? networks / layout.rules / name : networks / name;
}

PlayerSpec parse_in(std::string_view text, const Path& base, bool may_be_yaml);

PlayerSpec read_player_file(const Path& path) {
  // The `player` key decides which other keys there are, so a first pass looks for it alone.
  std::string source;
  PlayerSpec spec;
  Options first_pass;
  first_pass.add("player", source, [&](const std::string& text) { spec = parse_in(text, path.parent_path(), false); });
  first_pass.read(path, Options::OtherKeys::kSkip);
  if (source.empty()) throw InputError("{}: it needs a line such as `player: best`", path);
  spec.name = path.stem();
  Options options = options_of(spec);
  options.add("player", source);
  options.read(path);
  return spec;
}

PlayerSpec parse_source(std::string_view source, const Path& base, bool may_be_yaml) {
  const auto is = [&](std::string_view name) { return equal_ignoring_case(source, name); };
  const std::vector<std::string> kinds = named_kinds();
  if (const auto kind = std::ranges::find_if(kinds, is); kind != kinds.end()) return {.kind = *kind};
  if (is("best")) return {.kind = std::string(PlayerSpec::kNetwork), .networks = shipped_networks()};
  if (source.starts_with(kEnginePrefix)) {
    const std::string command(trim(source.substr(kEnginePrefix.size())));
    if (command.empty()) throw InputError("a command must follow {}", kEnginePrefix);
    return {.kind = std::string(PlayerSpec::kEngine), .command = command};
  }

  const Path path = base / source;
  std::error_code ignored;
  if (source.empty() || !exists(path, ignored)) {
    throw InputError(
        "there is no player {}; a player is {}, best, a run folder, a network or solution file, a YAML file or "
        "engine:COMMAND",
        quote(source), fmt::join(kinds, ", "));
  }
  if (is_yaml_file(path)) {
    if (!may_be_yaml) throw InputError("a player's file cannot name another");
    return read_player_file(path);
  }
  if (is_solution_file(path)) return {.kind = std::string(PlayerSpec::kSolution), .solution = path};
  const Path networks = is_directory(path / "networks") ? path / "networks" : path;
  const std::vector<Path> files = is_directory(networks) ? list_files(networks, ".safetensors") : std::vector{networks};
  return {.kind = std::string(PlayerSpec::kNetwork),
          .networks = networks,
          .has_policy = std::ranges::any_of(files, PolicyNetwork::is_in)};
}

void assign_all(PlayerSpec& spec, std::string_view assignments) {
  Options options = options_of(spec);
  for (const std::string_view assignment : split(assignments, ",")) options.assign(assignment);
}

PlayerSpec parse_in(std::string_view text, const Path& base, bool may_be_yaml) {
  text = trim(text);
  const size_t end = end_of_source(text, base);
  PlayerSpec spec = parse_source(trim(text.substr(0, end)), base, may_be_yaml);
  spec.name = spec.name.empty() ? std::string(text) : spec.name + std::string(text.substr(end));
  in_context(fmt::format("player {}", quote(text)), [&] { assign_all(spec, text.substr(end)); });
  return spec;
}

}  // namespace

PlayerSpec PlayerSpec::parse(std::string_view text) {
  using nlohmann::json;
  PlayerSpec spec = parse_in(text, {}, true);
  if (!spec.tc.empty() && spec.limits.movetime > 0)
    throw InputError("player {}: give movetime or tc, not both", quote(text));
  // Names go into JSON and Parquet, which must be UTF-8 whatever a path is.
  spec.name = json::parse(json(spec.name).dump(-1, ' ', false, json::error_handler_t::replace)).get<std::string>();
  return spec;
}

std::vector<PlayerSpec> PlayerSpec::parse_all(std::span<const std::string> texts) {
  std::vector<PlayerSpec> specs;
  for (const std::string& text : texts) specs.push_back(parse(text));
  return specs;
}

// A comma also comes before a player's options, and those have an equals sign.
std::vector<PlayerSpec> PlayerSpec::parse_lists(std::span<const std::string> lists) {
  std::vector<std::string> texts;
  for (const std::string& list : lists) {
    for (const std::string_view piece : split(list, ",")) {
      const bool continues = piece.data() != list.data() && !texts.empty() &&
                             (piece.contains('=') || texts.back().starts_with(kEnginePrefix));
      if (continues) {
        texts.back() += fmt::format(",{}", piece);
      } else {
        texts.emplace_back(piece);
      }
    }
  }
  return parse_all(texts);
}

PlayerSpec PlayerSpec::parse_solution(const Path& file) {
  if (!is_solution_file(file)) throw InputError("{} is not a file that `starhop solve` wrote", file);
  return {.name = "perfect", .kind = std::string(kSolution), .solution = file};
}

PlayerSpec PlayerSpec::parse_search(std::string_view options, bool has_policy) {
  PlayerSpec spec{.name = "network", .kind = std::string(kNetwork), .has_policy = has_policy};
  assign_all(spec, options);
  spec.require_no_clock();
  return spec;
}

void PlayerSpec::require_no_clock() const {
  if (!tc.empty()) throw InputError("tc: only arena, eval and selfplay keep a player's clock");
}

Path PlayerSpec::network_file(const BoardLayout& layout) const {
  Path file = file_among(networks, layout);
  if (!exists(file))
    throw InputError("player {} has no network for {} at {} seats: {} is missing; `{}` trains one", quote(name),
                     layout.game, layout.seats, file, training_command(layout));
  return file;
}

void PlayerSpec::check_search(const BoardLayout& layout) const {
  if (const std::string fault = search_fault(*this, layout); !fault.empty()) throw InputError("{}", fault);
  if (search.tuning.empty()) return;
  Games::with(layout.game, [&]<Game G>() {
    if constexpr (HasOwnAlphaBeta<G>)
      if (is_alpha_beta(strategy<G>(parse_rules<G>(layout.rules))))
        return in_context("tune", [&] { GameTraits<G>::check_tuning(search.tuning); });
    throw InputError("tune: this search has no such constants; see docs/players.md");
  });
}

bool PlayerSpec::plays(const BoardLayout& layout) const {
  if (!search_fault(*this, layout).empty()) return false;
  if (is_solution()) return TensorFile::header_of(solution).note_or("rules", "") == layout.rules;
  if (!is_network()) return true;
  const Path file = file_among(networks, layout);
  const TensorFile header = TensorFile::header_of(file);
  if (!header.metadata.contains("game")) return exists(file);  // so that loading it says what is wrong
  return header.note("game") == layout.game && header.note_or("seats", "") == std::to_string(layout.seats) &&
         shares_board(header.note_or("rules", kUsualRules), layout);
}

std::string PlayerSpec::identity(std::span<const BoardLayout* const> layouts) const {
  if (!fingerprint.empty()) return fmt::format("{} (code and data {})", name, fingerprint);
  if (!has_search() && !is_engine()) return name;
  PlayerSpec copy = *this;
  std::string settings = command;
  for (const auto& [key, value] : options_of(copy).fixed_settings())
    if ((value != "0" && !value.empty()) || !std::ranges::contains(kLaterKeys, key))
      settings += fmt::format(",{}={}", key, value);
  uint64_t hash = XXH3_64bits(settings.data(), settings.size());
  for (const BoardLayout* layout : layouts.first(is_network() ? layouts.size() : 0)) {
    const Path file = network_file(*layout);
    if (PolicyNetwork::is_in(file)) continue;  // networks_checksum() covers it
    const Network network = Network::load(file);
    for (const Network::Layer& layer : network.layers)
      hash = XXH3_64bits_withSeed(layer.weights.data(), std::span(layer.weights).size_bytes(), hash);
  }
  return fmt::format("{} (weights and settings {:016x})", name, hash);
}

std::string PlayerSpec::networks_checksum(std::span<const BoardLayout* const> layouts) const {
  uint64_t hash = 0;
  for (const BoardLayout* layout : layouts) {
    const Path file = network_file(*layout);
    hash = scramble(hash ^ (PolicyNetwork::is_in(file) ? PolicyNetwork::load(file).weights.checksum()
                                                       : Network::load(file).checksum()));
  }
  return fmt::format("{:016x}", hash);
}

}  // namespace starhop
