#pragma once

#include <memory>

#include "search/evaluator.h"
#include "search/network/quantised_network.h"

namespace starhop {

// Throws InputError if the game has none of that name.
template <Game G>
const FeatureSet<G>& feature_set(std::string_view name) {
  return GameTraits<G>::FeatureSets::find(name);
}

template <Game G>
NetworkShape network_shape(const BoardLayout& layout, const std::vector<int>& widths,
                           std::string_view features = kPlainFeatures) {
  const FeatureSet<G>& set = feature_set<G>(features);
  return {.game = std::string(G::kName),
          .rules = std::string(layout.rules),
          .features = std::string(set.name()),
          .seats = layout.seats,
          .inputs = set.count(layout),
          .active = set.most_active(layout),
          .widths = widths,
          .views = set.views()};
}

// Throws InputError, naming the file, unless it holds a network for this game and number of seats.
template <Game G>
Network load_network(const Path& path, const BoardLayout& layout) {
  Network network = Network::load(path);
  const std::string_view features = network.shape.game == G::kName ? network.shape.features : kPlainFeatures;
  const NetworkShape wanted = in_context(fmt::format("{}: features", path),
                                         [&] { return network_shape<G>(layout, network.shape.widths, features); });
  if (!network.shape.fits(wanted))
    throw InputError("{}: it is a network for {}, not for {}", path, quote(network.shape.describe()),
                     quote(wanted.describe()));
  return network;
}

// An NNUE. It keeps an accumulator for each viewing seat and bucket, and updates it by the features that differ from
// those it last saw. Searches therefore need not tell it which moves they make and take back.
template <Game G>
class NetworkEvaluator {
 public:
  explicit NetworkEvaluator(std::shared_ptr<const QuantisedNetwork> network)
      : network_(std::move(network)),
        features_(&feature_set<G>(network_->shape().features)),
        seats_(network_->shape().seats),
        buckets_(features_->buckets()),
        has_two_views_(features_->views() == 2),
        views_(seats_ * buckets_, View{.accumulator = network_->bias()}) {}

  SeatScores values(const G& position) {
    const int viewer = position.last_mover();
    const View& own = view_of(position, viewer);
    SeatScores outputs{};
    network_->evaluate(own.accumulator, (has_two_views_ ? view_of(position, 1 - viewer) : own).accumulator,
                       outputs.data());
    if (seats_ == 2) outputs[1] = -outputs[0];
    std::rotate(outputs.begin(), outputs.begin() + (seats_ - viewer), outputs.begin() + seats_);
    return outputs;
  }

  void score_moves(const G& position, const G::MoveList& moves, int seat, MoveScores<G>& scores) {
    if (has_two_views_) {
      for (size_t i = 0; i < moves.size(); ++i) {
        G after = position;
        after.play(moves[i]);
        scores[i] = values(after)[seat];
      }
      return;
    }

    const int mover = position.to_move();
    const int output = seats_ == 2 ? 0 : seat - mover + (seat < mover ? seats_ : 0);
    const View& view = view_of(position, mover);
    if (std::array<FeatureSwap, G::MoveList::kCapacity> swaps;
        features_->swaps_of_moves(position, moves, swaps.data())) {
      network_->evaluate_each(view.accumulator, {swaps.data(), moves.size()}, output, scores.data());
    } else {
      FeatureDelta delta;
      for (size_t i = 0; i < moves.size(); ++i) {
        G after = position;
        after.play(moves[i]);
        features_->delta_of_move(view.features(), after, delta);
        scores[i] = network_->evaluate_after(view.accumulator, delta, output);
      }
    }
    if (seats_ == 2 && seat != mover)
      for (size_t i = 0; i < moves.size(); ++i) scores[i] = -scores[i];
  }

 private:
  struct View {
    std::array<FeatureList, 2> lists;  // the accumulator's, and a spare
    int current = 0;
    QuantisedNetwork::Values accumulator;

    const FeatureList& features() const { return lists[current]; }
  };

  const View& view_of(const G& position, int viewer) {
    View& view = views_[buckets_ == 1 ? viewer : viewer * buckets_ + features_->bucket(position, viewer)];
    FeatureList& next = view.lists[1 - view.current];
    next.resize(features_->list(position, viewer, next.data()));
    network_->update(view.accumulator, view.features(), next);
    view.current = 1 - view.current;
    return view;
  }

  std::shared_ptr<const QuantisedNetwork> network_;
  const FeatureSet<G>* features_;
  int seats_;
  int buckets_;
  bool has_two_views_;
  std::vector<View> views_;
};

}  // namespace starhop
