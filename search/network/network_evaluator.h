#pragma once

#include <memory>

#include "search/evaluator.h"
#include "search/network/quantised_network.h"

namespace starhop {

template <Game G>
NetworkShape network_shape(int seats, std::vector<int> widths) {
  using Inputs = GameTraits<G>::Inputs;
  return {std::string(G::kName), std::string(Inputs::kName), seats,
          Inputs::count(seats),  Inputs::active(seats),      std::move(widths)};
}

// Throws InputError, naming the file, unless it holds a network for this game and number of seats.
template <Game G>
Network load_network(const Path& path, int seats) {
  Network network = Network::load(path);
  if (const NetworkShape wanted = network_shape<G>(seats, network.shape.widths); network.shape != wanted)
    throw InputError("{}: it is a network for {}, not for {}", path, quote(network.shape.describe()),
                     quote(wanted.describe()));
  return network;
}

// Keeps an accumulator for each viewing seat, and brings it up to date by the inputs that differ from those it last
// saw. Searches therefore need not tell it which moves they make and take back.
template <Game G>
class NetworkEvaluator {
 public:
  explicit NetworkEvaluator(std::shared_ptr<const QuantisedNetwork> network)
      : network_(std::move(network)), seats_(network_->shape().seats), active_(network_->shape().active) {
    for (View& view : std::span(views_).first(seats_)) {
      view.accumulator = network_->bias();
      network_->add_inputs(view.accumulator, std::span(view.inputs).first(active_));
    }
  }

  SeatScores values(const G& position) {
    const int viewer = position.last_mover();
    SeatScores outputs{};
    network_->evaluate(accumulator_for(position, viewer), outputs.data());
    if (seats_ == 2) outputs[1] = -outputs[0];
    std::rotate(outputs.begin(), outputs.begin() + (seats_ - viewer), outputs.begin() + seats_);
    return outputs;
  }

  void score_moves(const G& position, const G::MoveList& moves, int seat, MoveScores<G>& scores) {
    if constexpr (requires { Inputs::change(position, moves[0]); }) {
      score_changes(position, moves, seat, scores);
    } else {
      for (size_t i = 0; i < moves.size(); ++i) {
        G next = position;
        next.play(moves[i]);
        scores[i] = values(next)[seat];
      }
    }
  }

 private:
  using Inputs = GameTraits<G>::Inputs;
  static_assert(Inputs::kMostActive <= QuantisedNetwork::kMostActive);

  struct View {
    std::array<Input, Inputs::kMostActive> inputs{};
    QuantisedNetwork::Values accumulator;
  };

  // For inputs of which every move changes just one.
  void score_changes(const G& position, const G::MoveList& moves, int seat, MoveScores<G>& scores) {
    const int mover = position.to_move();
    std::array<InputChange, G::MoveList::kCapacity> changes;
    for (size_t i = 0; i < moves.size(); ++i) changes[i] = Inputs::change(position, moves[i]);
    const int output = seats_ == 2 ? 0 : seat - mover + (seat < mover ? seats_ : 0);
    network_->evaluate_each(accumulator_for(position, mover), {changes.data(), moves.size()}, output, scores.data());
    if (seats_ == 2 && seat != mover)
      for (size_t i = 0; i < moves.size(); ++i) scores[i] = -scores[i];
  }

  const QuantisedNetwork::Values& accumulator_for(const G& position, int viewer) {
    View& view = views_[viewer];
    const auto earlier = view.inputs;
    Inputs::list(position, viewer, view.inputs.data());
    network_->change_inputs(view.accumulator, std::span(earlier).first(active_), view.inputs.data());
    return view.accumulator;
  }

  std::shared_ptr<const QuantisedNetwork> network_;
  int seats_;
  int active_;
  std::array<View, kMaxSeats> views_;
};

}  // namespace starhop
