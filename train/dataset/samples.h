// From games to samples. It takes nothing but what a dataset stores, so learning from stored games is the same as
// learning from fresh ones.
#pragma once

#include "search/network/network_evaluator.h"
#include "search/players/boards.h"
#include "train/dataset/race_targets.h"
#include "train/dataset/result_targets.h"
#include "train/dataset/sample_buffer.h"
#include "train/dataset/sample_spec.h"
#include "train/dataset/tables.h"

namespace starhop {

// The search's visits, or else the move that was played unless that was drawn at random.
template <Game G>
void write_policy(const GameRecord& game, size_t number, const G& position, std::vector<PolicyEntry>& policy) {
  const bool has_visits = !game.candidate_visits.empty() && !game.candidate_visits[number].empty();
  if (!has_visits && std::ranges::binary_search(game.exploratory, static_cast<int32_t>(number))) return;
  static constexpr std::array<int32_t, 1> kOnce = {1};
  const auto codes = has_visits ? std::span(game.candidate_moves[number]) : std::span(game.moves).subspan(number, 1);
  const auto visits = has_visits ? std::span<const int32_t>(game.candidate_visits[number]) : kOnce;
  const double total = std::max(std::accumulate(visits.begin(), visits.end(), 0.0), 1.0);

  typename G::MoveList moves;
  position.legal_moves(moves);
  const BoardLayout& layout = layout_of(position);
  policy.reserve(moves.size());
  for (const auto move : moves) {
    const size_t found = std::ranges::find(codes, position.encode(move)) - codes.begin();
    const double share = found < codes.size() ? visits[found] / total : 0;
    policy.push_back({static_cast<uint16_t>(action_of(layout, position, move)),
                      static_cast<uint16_t>(std::lround(share * PolicyEntry::kCertain))});
  }
}

// Makes the samples of games with one board and number of seats. Any thread may call it.
template <Game G>
class Sampler {
 public:
  Sampler(const SampleSpec& spec, const BoardLayout& layout, float lambda)
      : layout_(layout),
        kind_(spec.kind),
        features_(feature_set<G>(spec.features)),
        shape_{static_cast<size_t>(features_.views() * features_.most_active(layout)), spec.values(layout.seats)},
        seats_(layout.seats),
        lambda_(lambda) {}

  const SampleShape& shape() const { return shape_; }

  // Of the moves that these seats made.
  SampleBuffer operator()(const GameRecord& game, SeatSet movers = kAllSeats) const {
    require_board_of_game(game.rules, layout_);
    SampleBuffer samples(shape_);
    if (game.is_lone_position()) {
      add_lone_position(game, movers, samples);
    } else if (kind_ == SampleSpec::Kind::kPositions) {
      add_positions(game, movers, samples);
    } else {
      add_afterstates(game, movers, samples);
    }
    return samples;
  }

 private:
  void add_afterstates(const GameRecord& game, SeatSet movers, SampleBuffer& samples) const
    requires Race<G>
  {
    size_t count = 0;
    samples.resize(game.moves.size());
    const RaceTargets targets =
        RaceTargets::of<G>(game, [&](size_t /*number*/, const G& before, auto /*move*/, const G& after) {
          if (contains(movers, before.to_move())) features_.list(after, before.to_move(), samples.features(count++));
        });
    samples.resize(count);
    targets.for_each(lambda_, [&](size_t /*number*/, int mover, const SeatScores& leads) {
      if (contains(movers, mover)) write_values(leads, mover, samples.values(--count));
    });
  }

  // The position that ends the game is left out.
  void add_afterstates(const GameRecord& game, SeatSet movers, SampleBuffer& samples) const
    requires(!Race<G>)
  {
    const std::vector<SeatScores> targets = targets_after_moves(game);
    samples.reserve(2 * game.moves.size());
    replay_game<G>(game, [&](size_t number, const G& before, G::Move move, const G& /*after*/) {
      if (number > 0 && contains(movers, before.last_mover()) && targets[number - 1][0] != kNoScore)
        add_afterstate(before, move, targets[number - 1], samples);
    });
  }

  // In a duel only quiet positions are learnt from, since a search never stops at the others. Each also gives its
  // mirror image.
  void add_afterstate(const G& position, G::Move next, const SeatScores& targets, SampleBuffer& samples) const {
    const auto add = [&](const G& image) {
      write_values(targets, image.last_mover(), samples.values(add_sample(image, image.last_mover(), samples)));
    };
    if constexpr (Duel<G>) {
      if (position.in_check() || position.captured_worth(next) != 0) return;
      add(position);
      add(position.mirrored());
    } else {
      add(position);
    }
  }

  // Its value is its target. The other seats are taken to share the mover's lead equally.
  void add_lone_position(const GameRecord& game, SeatSet movers, SampleBuffer& samples) const {
    Score value = game.values[0];
    if (!Race<G> && value == kNoScore && game.tag(kOutcomeTag))
      value = kWinScore * to_number<int8_t>(*game.tag(kOutcomeTag)).value_or(0);
    if (value == kNoScore) return;
    if (Race<G> && !is_estimate(value)) {
      value = to_estimate(
          std::copysign(GameTraits<G>::lead_of_proved_win(parse_rules<G>(game.rules)), static_cast<float>(value)));
      if (value == 0) return;
    }
    value = std::clamp(value, -kLargestEstimate, kLargestEstimate);

    replay_game<G>(game, [&](size_t /*number*/, const G& before, G::Move move, const G& after) {
      if (!contains(movers, before.to_move())) return;
      SeatScores leads;
      leads.fill(-value / (seats_ - 1));
      leads[before.to_move()] = value;
      const auto add = [&](const G& position, int viewer) {
        write_values(leads, viewer, samples.values(add_sample(position, viewer, samples)));
      };
      if (kind_ == SampleSpec::Kind::kPositions) {
        add(before, before.to_move());
        write_policy(game, 0, before, samples.policy(0));
      } else if (!Race<G>) {
        add_afterstate(before, move, leads, samples);
      } else if (game.exploratory.empty()) {  // the value is that of the best move
        add(after, before.to_move());
      }
    });
  }

  // The first position has no targets, and is left out.
  void add_positions(const GameRecord& game, SeatSet movers, SampleBuffer& samples) const {
    const std::vector<SeatScores> targets = targets_after_moves(game);
    replay_game<G>(game, [&](size_t number, const G& before, auto&&...) {
      if (number == 0 || !contains(movers, before.to_move()) || targets[number - 1][0] == kNoScore) return;
      const size_t index = add_sample(before, before.to_move(), samples);
      write_values(targets[number - 1], before.to_move(), samples.values(index));
      write_policy(game, number, before, samples.policy(index));
    });
  }

  std::vector<SeatScores> targets_after_moves(const GameRecord& game) const {
    if constexpr (Race<G>) {
      std::vector<SeatScores> targets(game.moves.size(), {kNoScore});
      RaceTargets::of<G>(game, [](auto&&...) {
      }).for_each(lambda_, [&](size_t number, int /*mover*/, const SeatScores& leads) { targets[number] = leads; });
      return targets;
    }
    check_lengths(game, seats_);
    return result_targets(game, start_of<G>(game).to_move(), lambda_, GameTraits<G>::kSaturation);
  }

  size_t add_sample(const G& position, int viewer, SampleBuffer& samples) const {
    const size_t index = samples.size();
    samples.resize(index + 1);
    const size_t count = features_.list(position, viewer, samples.features(index));
    if (features_.views() == 2) features_.list(position, 1 - viewer, samples.features(index) + count);
    return index;
  }

  // In turn order from the viewer.
  void write_values(const SeatScores& by_seat, int viewer, int16_t* values) const {
    for (size_t i = 0; i < shape_.values; ++i, viewer = viewer + 1 == seats_ ? 0 : viewer + 1)
      values[i] = static_cast<int16_t>(by_seat[viewer]);
  }

  const BoardLayout& layout_;
  SampleSpec::Kind kind_;
  const FeatureSet<G>& features_;
  SampleShape shape_;
  int seats_;
  float lambda_;
};

}  // namespace starhop
