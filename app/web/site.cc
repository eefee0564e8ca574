#include "app/web/site.h"

#include "app/web/game_api.h"

namespace starhop {

Site::Site(JobConfig job, std::span<const std::string> more_players, const Path& library) : job_(std::move(job)) {
  for (const std::string_view name : {"easy", "normal", "hard", "best"}) players_.push_back(PlayerSpec::parse(name));
  for (const PlayerSpec& player : PlayerSpec::parse_all(more_players)) {
    if (std::ranges::contains(players_, player.name, &PlayerSpec::name))
      throw InputError("--player: {} is on offer already; give it a name=", quote(player.name));
    in_context(fmt::format("player {}", quote(player.name)), [&] {
      player.check_search(job_.game, 2);
      player.require_no_clock();
    });
    players_.push_back(player);
  }
  if (!library.empty()) library_.emplace(library);
  for (const std::string_view name : Games::kNames) {
    Games::with(name, [&]<Game G>() {
      const auto api = std::make_shared<GameApi<G>>(players_);
      games_[name] = {api->describe(), std::bind_front(&GameApi<G>::answer, api)};
    });
  }
}

Site::Json Site::answer(std::string_view question, const Json& request) const {
  if (question == "setup") return setup();
  if (question == "games") return list_games(number_in(request));
  if (question == "game") return stored_game(number_in(request));
  const std::string game = request.at("game");
  return games_.at(Games::kNames[parse_choice(game, Games::kNames)]).answer(question, request);
}

Site::Json Site::setup() const {
  Json setup = {{"game", job_.game},
                {"rules", job_.rules},
                {"seats", job_.only_seats()},
                {"library", library_ ? library_->games() : 0}};
  for (const auto& [name, game] : games_) setup["games"][name] = game.description;
  return setup;
}

int64_t Site::number_in(const Json& request) const {
  if (!library_) throw InputError("no dataset is open");
  return in_context("game",
                    [&] { return parse_number<int64_t>(request.at("number").dump(), 0, library_->games() - 1); });
}

Site::Json Site::list_games(int64_t first) const {
  constexpr int64_t kListed = 10;
  Json list;
  Dataset::Group group;
  for (int64_t number = first; number < std::min(first + kListed, library_->games()); ++number) {
    if (number >= group.first_in_dataset + std::ssize(group.games)) group = library_->read(library_->group_of(number));
    const GameRecord& game = group.games[number - group.first_in_dataset];
    list.push_back({{"number", number},
                    {"names", game.players},
                    {"winner", game.winner()},
                    {"ending", name_of(game.ending)},
                    {"length", game.decided_at}});
  }
  return list;
}

Site::Json Site::stored_game(int64_t number) const {
  const Dataset::Group group = library_->read(library_->group_of(number));
  Json story;
  Games::with(library_->game(),
              [&]<Game G>() { story = GameApi<G>::story_of(group.games[number - group.first_in_dataset]); });
  return story;
}

}  // namespace starhop
