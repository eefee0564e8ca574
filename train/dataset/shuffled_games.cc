#include "train/dataset/shuffled_games.h"

#include <tbb/parallel_for.h>

#include <numeric>

#include "core/support/random.h"
#include "train/dataset/legacy_values.h"

namespace starhop {
namespace {

constexpr size_t kGroupsInWindow = 24;

// What is not learnt from would only fill the window.
void drop_optional_columns(GameRecord& game, bool keeps_visits) {
  game.seat_values.clear();
  if (keeps_visits) return;
  game.candidate_scores.clear();
  game.candidate_moves.clear();
  game.candidate_visits.clear();
}

}  // namespace

ShuffledGames::ShuffledGames(const Dataset& dataset, uint64_t seed, double held_out, std::set<int> seats,
                             bool keeps_visits)
    : dataset_(dataset), seed_(seed), held_out_(held_out), seats_(std::move(seats)), keeps_visits_(keeps_visits) {}

int64_t ShuffledGames::windows_in_epoch() const {
  return static_cast<int64_t>(std::max<size_t>(1, (dataset_.groups() + kGroupsInWindow - 1) / kGroupsInWindow));
}

std::vector<GameRecord> ShuffledGames::read_window(int64_t window, bool held_out, Part part) const {
  const int64_t windows = windows_in_epoch();
  std::vector<size_t> order(dataset_.groups());
  std::iota(order.begin(), order.end(), 0);
  Rng(seed_, 2 * (window / windows)).shuffle(order);

  std::vector<std::vector<GameRecord>> pieces(kGroupsInWindow);
  tbb::parallel_for(size_t{0}, pieces.size(), [&](size_t piece) {
    const size_t place = piece * windows + window % windows;
    if (place >= order.size() || std::cmp_not_equal(order[place] % part.count, part.number)) return;
    pieces[piece] = dataset_.read(order[place]).games;
    std::erase_if(pieces[piece], [&](const GameRecord& game) {
      return game.moves.empty() || !seats_.contains(game.seats()) || game.is_held_out(held_out_) != held_out;
    });
    for (GameRecord& game : pieces[piece]) {
      drop_optional_columns(game, keeps_visits_);
      drop_unsound_values(game, dataset_.game());
    }
  });
  std::vector<GameRecord> games;
  for (auto& piece : pieces) std::ranges::move(piece, std::back_inserter(games));
  Rng(seed_, 2 * window + 1).shuffle(games);
  return games;
}

std::vector<GameRecord> ShuffledGames::next(Cursor& cursor, size_t moves) {
  std::vector<GameRecord> games;
  int64_t empty_windows = 0;
  for (size_t taken = 0; taken < moves;) {
    if (loaded_window_ != cursor.window) {
      window_.clear();
      window_ = read_window(cursor.window, false);
      loaded_window_ = cursor.window;
      empty_windows = window_.empty() ? empty_windows + 1 : 0;
      if (empty_windows >= 2 * windows_in_epoch()) throw InputError("the dataset has no games left to learn from");
    }
    if (cursor.game >= std::ssize(window_)) {
      cursor = {.window = cursor.window + 1};
      continue;
    }
    taken += games.emplace_back(window_[cursor.game++]).moves.size();
  }
  return games;
}

std::vector<GameRecord> ShuffledGames::held_out_games() const { return read_window(0, true); }

}  // namespace starhop
