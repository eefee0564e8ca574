#pragma once

#include "core/support/log.h"
#include "core/support/progress.h"
#include "train/arena/game_tags.h"
#include "train/arena/make_entrant.h"
#include "train/arena/standings.h"
#include "train/arena/timed_player.h"
#include "train/dataset/dataset.h"
#include "train/dataset/dataset_writer.h"
#include "train/selfplay/runner_pool.h"

namespace starhop {

// The games of an arena at one number of seats.
template <Game G>
class Tournament {
 public:
  // `book` holds the openings of a file, for any numbers of seats, or is empty. `stored` has the settings of the
  // tournament that is resumed, or is empty. The config and the players must outlive this.
  Tournament(const ArenaConfig& config, std::span<const PlayerSpec> players, int seats, std::vector<G> book,
             const Settings& stored = {})
      : config_(config),
        players_(players),
        schedule_(config.format, static_cast<int>(players.size()), seats, config.job.seed),
        starts_(choose_starts(std::move(book))),
        scorekeeper_(schedule_, players, config.sprt, reuses_openings() ? std::ssize(starts_) : 0),
        clocks_(players.size()),
        runners_(std::in_place, timed_entrants(players),
                 RunnerSettings{.exploration = {.opening = config.opening},
                                .even_openings = true,
                                .move_statistics = is_worth_timing(players),
                                .adjudication = config.adjudication}) {
    const int64_t cycle = schedule_.games_in_cycle();
    games_ = round_up(config.games, cycle);
    // A tournament keeps the order of tables that it began with.
    is_sampled_ = stored.empty() ? !config.sprt.wanted() && games_ > most_games() : stored.contains(sampled_key());
    if (is_sampled_) sample_tables();
    if (games_ > most_games() && !stored.empty())
      write_log("At {} seats this tournament plays every table equally often, which takes {} games\n", seats, games_);
    // A sequential test would count an opening's second showing as fresh evidence.
    if (config.sprt.wanted() && reuses_openings())
      games_ = std::min(games_, std::ssize(starts_) * seats / cycle * cycle);
    if (config.sprt.wanted() && games_ <= cycle && reuses_openings())
      throw InputError("an SPRT needs more openings than {}", starts_.size());
  }

  int seats() const { return schedule_.seats(); }

  // Adds what a later process needs to play the tables in the same order.
  void describe(Settings& settings) const {
    if (is_sampled_) settings[sampled_key()] = "sampled";
  }

  // Counts a game that an earlier process played.
  void recall(const GameRecord& game) {
    if (game.index != scorekeeper_.games())
      throw InputError("game {} stands where game {} should", game.index, scorekeeper_.games());
    scorekeeper_.add(game, scoring_seats<G>(game));
  }

  // Plays what is left. Each game goes to the writer, if there is one.
  Standings play(DatasetWriter* writer) {
    const int64_t before = scorekeeper_.games();
    Progress progress;
    const auto play_game = [&](int64_t index) {
      const int64_t set = schedule_.set_of(index);
      const auto seating = schedule_.seating(index);
      GameRecord game = runners_->play({&starts_[set % starts_.size()], seating, config_.job.seed, index, set});
      if (GameTraits<G>::kPgn) add_match_tags(game, players_[seating[0]], players_[seating[1]]);
      return game;
    };
    generate_games(
        before, scorekeeper_.decided() ? before : games_, play_game,
        [&](GameRecord& game) {
          scorekeeper_.add(game, scoring_seats<G>(game));
          if (writer != nullptr) writer->add(std::move(game));
          progress.show_games(scorekeeper_.games(), games_, before);
          return !scorekeeper_.decided();
        },
        runners_->games_at_once(seats()));
    runners_.reset();  // frees the players' tables and ends their engines

    Standings standings = scorekeeper_.standings(config_.anchor);
    for (size_t i = 0; i < clocks_.size(); ++i) {
      standings.rows[i].milliseconds = clocks_[i].milliseconds();
      standings.rows[i].nodes = clocks_[i].mean_nodes();
    }
    return standings;
  }

 private:
  static int64_t round_up(int64_t games, int64_t step) { return (games + step - 1) / step * step; }

  // Reading the clock at each move would slow down a field in which nobody thinks.
  static bool is_worth_timing(std::span<const PlayerSpec> players) {
    return GameTraits<G>::kPgn || std::ranges::any_of(players, [](const PlayerSpec& player) {
             return player.is_engine() || !player.tc.empty() ||
                    (player.has_search() && player.search.strategy != Strategy::kGreedy);
           });
  }

  // The most that still counts as about the number asked for.
  int64_t most_games() const { return config_.games + std::max<int64_t>(config_.games / 4, 2 * seats()); }

  std::string sampled_key() const { return fmt::format("tables of {}", seats()); }

  void sample_tables() {
    schedule_.balance();
    const int64_t least = schedule_.games_to_connect();
    if (least > most_games())
      throw InputError("games: rating {} players at {} seats takes at least {} games, not {}", schedule_.players(),
                       seats(), least, config_.games);
    games_ = std::max(round_up(config_.games, seats()), least);
  }

  // With no file and no random moves, the start is the one opening.
  bool reuses_openings() const { return !config_.openings.empty() || config_.opening == 0; }

  std::vector<G> choose_starts(std::vector<G> book) const {
    if (config_.openings.empty()) return {G::start(seats(), parse_rules<G>(config_.job.rules))};
    std::erase_if(book, [&](const G& opening) { return opening.seats() != seats(); });
    if (book.empty()) throw InputError("{}: it holds no openings for {} seats", config_.openings, seats());
    // An opening that is listed twice would pass for two.
    std::ranges::stable_sort(book, {}, &G::hash);
    book.erase(std::ranges::unique(book, {}, &G::hash).begin(), book.end());
    Rng(config_.job.seed).shuffle(book);
    return book;
  }

  std::vector<Entrant<G>> timed_entrants(std::span<const PlayerSpec> players) {
    std::vector<Entrant<G>> entrants = make_entrants<G>(players, seats(), parse_rules<G>(config_.job.rules));
    for (size_t i = 0; i < entrants.size(); ++i) {
      entrants[i].make = [make = entrants[i].make, &clock = clocks_[i]] {
        return std::make_unique<TimedPlayer<G>>(make(), clock);
      };
    }
    return entrants;
  }

  const ArenaConfig& config_;
  std::span<const PlayerSpec> players_;
  Schedule schedule_;
  std::vector<G> starts_;
  Scorekeeper scorekeeper_;
  std::vector<MoveClock> clocks_;
  std::optional<RunnerPool<G>> runners_;
  int64_t games_ = 0;
  bool is_sampled_ = false;  // the last cycle may be cut short
};

}  // namespace starhop
