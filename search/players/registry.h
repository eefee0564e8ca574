#pragma once

#include <mutex>

#include "search/network/network_evaluator.h"
#include "search/network/policy_network.h"
#include "search/players/boards.h"
#include "search/players/entrants.h"
#include "search/players/player_spec.h"

namespace starhop {

// Throws InputError, naming the file, unless it holds a model that can play this game and number of seats.
template <Game G>
SharedModel load_model(const Path& file, const BoardLayout& layout, Device device = Device::kCpu) {
  const TensorFile header = TensorFile::header_of(file);
  require_board(file, header.note_or("game", ""), header.note_or("rules", kUsualRules), layout);
  if (PolicyNetwork::is_in(file)) {
    PolicyNetwork network = PolicyNetwork::load(file);
    if (network.game != G::kName || network.seats != layout.seats)
      throw InputError("{}: it is a network for {}, not for {} at {} seats", file, quote(network.describe()), G::kName,
                       layout.seats);
    return std::make_shared<const PolicyModel>(std::move(network), open_evaluator(file, layout, device));
  }
  Network network = load_network<G>(file, layout);
  return in_context(file.string(), [&] { return std::make_shared<const NnueModel>(std::move(network)); });
}

// With the spec's name, search and limits. With no network it uses the hand-written evaluation.
template <Game G>
Entrant<G> network_entrant(std::shared_ptr<const QuantisedNetwork> network, const PlayerSpec& spec,
                           typename G::Rules rules) {
  SearchSettings search = spec.search;
  search.strategy = strategy_in<G>(search, rules);
  return search_entrant<G>(spec.name, std::move(network), search, spec.limits);
}

template <Game G>
Entrant<G> model_entrant(const Model& model, const PlayerSpec& spec, typename G::Rules rules = {}) {
  const Model::Inference inference = model.inference();
  if (const auto* network = std::get_if<std::shared_ptr<const QuantisedNetwork>>(&inference))
    return network_entrant<G>(*network, spec, rules);
  return policy_entrant<G>(spec.name, std::get<std::shared_ptr<const BatchEvaluator>>(inference), spec.search,
                           spec.limits);
}

// Makes every kind of player of one game. The built-in kinds are listed in the constructor, and a program adds those
// that need more than this library has, such as outside engines. Any thread may use it.
template <Game G>
class PlayerRegistry {
 public:
  // Loads what the player needs for these rules and seats. Throws InputError if it cannot play them.
  using Factory = std::function<Entrant<G>(const PlayerSpec& spec, const BoardLayout& layout)>;

  static PlayerRegistry& get() {
    static PlayerRegistry registry;
    return registry;
  }

  // A kind that is a plain word can then be written as a PLAYER.
  void add(std::string_view kind, Factory factory) {
    const std::scoped_lock lock(mutex_);
    kinds_.emplace_back(kind);
    factories_.push_back(std::move(factory));
  }

  std::vector<std::string> kinds() const {
    const std::scoped_lock lock(mutex_);
    return kinds_;
  }

  Entrant<G> make(const PlayerSpec& spec, const BoardLayout& layout) const {
    Entrant<G> entrant = factory_of(spec)(spec, layout);
    entrant.name = spec.name;
    if (!spec.tc.empty()) entrant.time_control = TimeControl::parse(spec.tc);
    entrant.needs_own_thread |= !spec.tc.empty();
    return entrant;
  }

 private:
  PlayerRegistry() {
    add("random", [](auto&&...) { return random_entrant<G>(); });
    for (const Level level : {Level::kEasy, Level::kNormal, Level::kHard})
      add(kLevelNames[static_cast<int>(level)], [level](auto&&...) { return reference_entrant<G>(level); });
    add(PlayerSpec::kHand, make_hand);
    add(PlayerSpec::kNetwork, make_network);
    if constexpr (requires { &GameTraits<G>::perfect_entrant; }) add(PlayerSpec::kSolution, make_perfect);
  }

  Factory factory_of(const PlayerSpec& spec) const {
    const std::scoped_lock lock(mutex_);
    const auto found = std::ranges::find(kinds_, spec.kind);
    if (found == kinds_.end()) throw InputError("player {} cannot play {} here", quote(spec.name), G::kName);
    return factories_[found - kinds_.begin()];
  }

  static void check_search(const PlayerSpec& spec, const BoardLayout& layout) {
    in_context(fmt::format("player {}", quote(spec.name)), [&] { spec.check_search(layout); });
  }

  static Entrant<G> make_hand(const PlayerSpec& spec, const BoardLayout& layout) {
    check_search(spec, layout);
    return network_entrant<G>(nullptr, spec, parse_rules<G>(layout.rules));
  }

  static Entrant<G> make_network(const PlayerSpec& spec, const BoardLayout& layout) {
    const Path file = spec.network_file(layout);
    PlayerSpec checked = spec;
    checked.has_policy = PolicyNetwork::is_in(file);  // a folder may hold both kinds
    check_search(checked, layout);
    return model_entrant<G>(*load_model<G>(file, layout, spec.device), spec, parse_rules<G>(layout.rules));
  }

  static Entrant<G> make_perfect(const PlayerSpec& spec, const BoardLayout& layout) {
    if (!spec.plays(layout))
      throw InputError("{}: it solves the rules {}, not {}; see --rules", spec.solution,
                       quote(TensorFile::header_of(spec.solution).note_or("rules", "")), layout.rules);
    return GameTraits<G>::perfect_entrant(spec.solution);
  }

  mutable std::mutex mutex_;
  std::vector<std::string> kinds_;
  std::vector<Factory> factories_;
};

}  // namespace starhop
