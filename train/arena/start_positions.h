#pragma once

#include "train/arena/openings.h"
#include "train/config/job_config.h"
#include "train/dataset/dataset.h"
#include "train/selfplay/replay_game.h"

namespace starhop {

// Where the games of self-play begin, at one number of seats. Any thread may use it.
template <Game G>
class StartPositions {
 public:
  // Throws InputError if the path has no positions with the seats of the usual start.
  StartPositions(const StartSettings& settings, const G& usual, uint64_t seed)
      : usual_(usual), share_(settings.share), seed_(Rng(seed, kStream).next()) {
    if (settings.path.empty()) return;
    if (is_directory(Path(settings.path)) || Path(settings.path).extension() == kShardExtension) {
      sample_games(Dataset(settings.path));
    } else {
      positions_ = read_openings<G>(settings.path, usual.rules());
      std::erase_if(positions_, [&](const G& position) { return position.seats() != usual.seats(); });
    }
    if (positions_.empty())
      throw InputError("{}: it has no positions with {} seats to start from", settings.path, usual.seats());
  }

  const G& of_game(int64_t index) const {
    Rng rng(seed_, index);
    return positions_.empty() || rng.unit() >= share_ ? usual_ : positions_[rng.below(positions_.size())];
  }

  uint64_t fingerprint() const { return fingerprint_of(positions_); }

 private:
  static constexpr uint64_t kStream = 104;

  // One position from before the result of each game, or of a fair sample of the games if there are very many.
  void sample_games(const Dataset& dataset) {
    constexpr double kMostPositions = 1'000'000;
    dataset.require_game(G::kName);
    const double share_of_games = kMostPositions / static_cast<double>(dataset.games());
    const auto sample = [&](const Dataset::Group& group) {
      std::vector<G> found;
      group.for_each([&](const GameRecord& game, int64_t number) {
        Rng rng(~seed_, number);
        if (game.seats() != usual_.seats() || game.decided_at == 0 || rng.unit() >= share_of_games) return;
        const size_t chosen = rng.below(game.decided_at);
        replay_game<G>(game, [&](size_t move, const G& before, auto&&...) {
          // Through its text, as a game's record will give it, and under this job's rules.
          if (move == chosen) found.push_back(G::parse(before.text(), usual_.rules(), before.ply()));
        });
      });
      std::erase_if(found, [](const G& position) { return G::judge({&position, 1}).over(); });
      return found;
    };
    dataset.scan(sample,
                 [&](const std::vector<G>& found) { positions_.insert(positions_.end(), found.begin(), found.end()); });
  }

  G usual_;
  double share_;
  uint64_t seed_;
  std::vector<G> positions_;
};

}  // namespace starhop
