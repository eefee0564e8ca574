#include "app/web/site.h"

#include "app/web/game_api.h"

namespace starhop {

Site::Site(JobConfig job, std::span<const std::string> more_players, const Path& library) : job_(std::move(job)) {
  for (const std::string_view name : {"easy", "normal", "hard", "best"}) players_.push_back(PlayerSpec::parse(name));
  for (const PlayerSpec& player : PlayerSpec::parse_all(more_players)) {
    if (std::ranges::contains(players_, player.name, &PlayerSpec::name))
      throw InputError("--player: {} is on offer already; give it a name=", quote(player.name));
    in_context(fmt::format("player {}", quote(player.name)), [&] {
      player.check_search(job_.layout(2));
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
  if (question == "standings") return library().standings();
  if (question == "games") return library().list(request);
  if (question == "game") {
    Json story;
    Games::with(library().dataset().game(), [&]<Game G>() { story = GameApi<G>::story_of(library().game(request)); });
    return story;
  }
  const std::string game = request.at("game");
  return games_.at(Games::kNames[parse_choice(game, Games::kNames)]).answer(question, request);
}

Site::Json Site::setup() const {
  Json setup = {{"game", job_.game}, {"rules", job_.rules}, {"seats", job_.only_seats()}, {"library", nullptr}};
  if (library_) setup["library"] = {{"game", library_->dataset().game()}, {"size", library_->dataset().games()}};
  for (const auto& [name, game] : games_) setup["games"][name] = game.description;
  return setup;
}

const Library& Site::library() const {
  if (!library_) throw InputError("no dataset is open");
  return *library_;
}

}  // namespace starhop
