#include "app/web/library.h"

#include <nlohmann/json.hpp>
#include <ranges>

namespace starhop {
namespace {

constexpr std::array<std::string_view, 4> kOutcomeNames = {"won", "drawn", "lost", "unfinished"};

int64_t number_in(const nlohmann::json& request, int64_t most) {
  return in_context("game", [&] { return parse_number<int64_t>(request.at("number").dump(), 0, most); });
}

}  // namespace

const Library::Index& Library::index() const {
  std::call_once(is_indexed_, [this] {
    index_ = {};
    dataset_.scan(std::identity(), [&](const Dataset::Group& group) {
      for (const GameRecord& game : group.games) {
        for (int seat = 0; seat < game.seats(); ++seat) {
          const Outcome outcome = game.outcome[seat] != 0 ? (game.outcome[seat] > 0 ? kWon : kLost)
                                  : game.is_drawn()       ? kDrawn
                                                          : kUnfinished;
          const uint32_t player = index_.numbers.try_emplace(game.players[seat], index_.numbers.size()).first->second;
          index_.seats.push_back({player, outcome, seat + 1 == game.seats()});
        }
      }
    });
  });
  return index_;
}

Library::Json Library::standings() const {
  constexpr size_t kMostPlayers = 200;
  std::vector<std::array<int64_t, kOutcomeNames.size()>> counts(index().numbers.size());
  for (const Seat seat : index().seats) ++counts[seat.player][seat.outcome];

  std::map<std::string, Json> ratings;
  if (const Path file = path_ / "results.json"; is_regular_file(file)) {
    const Json report = Json::parse(read_file(file, 64 * kMebibyte));
    for (const Json& table : report.at("results"))
      for (const Json& row : table.at("players"))
        ratings[row.at("name")].push_back(
            {{"seats", table.at("seats")}, {"elo", row.at("elo")}, {"margin", row.at("margin")}});
  }

  auto players = std::ranges::to<std::vector<std::pair<std::string, uint32_t>>>(index().numbers);
  std::ranges::stable_sort(players, std::greater(), [&](const auto& player) { return counts[player.second]; });
  Json rows;
  for (const auto& [name, number] : players | std::views::take(kMostPlayers))
    rows.push_back({{"name", name},
                    {"outcomes", counts[number]},
                    {"ratings", ratings.contains(name) ? ratings[name] : Json::array()}});
  return rows;
}

std::vector<int64_t> Library::matching(const std::string& player, const std::string& result) const {
  const auto named = index().numbers.find(player);
  if (!player.empty() && named == index().numbers.end()) return {};
  const int outcome = result.empty() ? 0 : in_context("result", [&] { return parse_choice(result, kOutcomeNames); });

  std::vector<int64_t> games;
  for (int64_t game = 0; const Seat seat : index().seats) {
    const bool matches =
        (player.empty() || seat.player == named->second) && (result.empty() || seat.outcome == outcome);
    if (matches && (games.empty() || games.back() != game)) games.push_back(game);
    game += seat.is_last;
  }
  return games;
}

Library::Json Library::list(const Json& request) const {
  constexpr int64_t kListed = 10;
  const std::string player = request.value("player", "");
  const std::string result = request.value("result", "");
  const bool is_filtered = !player.empty() || !result.empty();
  const std::vector<int64_t> numbers = is_filtered ? matching(player, result) : std::vector<int64_t>();
  const int64_t total = is_filtered ? std::ssize(numbers) : dataset_.games();
  const int64_t first = number_in(request, dataset_.games() - 1);

  Json games = Json::array();
  Dataset::Group group;
  for (int64_t place = first; place < std::min(first + kListed, total); ++place) {
    const int64_t number = is_filtered ? numbers[place] : place;
    if (number >= group.first_in_dataset + std::ssize(group.games)) group = dataset_.read(dataset_.group_of(number));
    const GameRecord& game = group.games[number - group.first_in_dataset];
    games.push_back({{"number", number},
                     {"names", game.players},
                     {"winner", game.winner()},
                     {"ending", name_of(game.ending)},
                     {"length", game.decided_at}});
  }
  return {{"total", total}, {"games", games}};
}

GameRecord Library::game(const Json& request) const {
  const int64_t number = number_in(request, dataset_.games() - 1);
  Dataset::Group group = dataset_.read(dataset_.group_of(number));
  return std::move(group.games[number - group.first_in_dataset]);
}

}  // namespace starhop
