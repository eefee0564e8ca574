// Positions and moves as arrays, turned so that every seat sees the board alike (docs/python.md).
#pragma once

#include "train/config/games.h"

namespace starhop {

// Each game says which pairs of places a move can ever join, and what a move's are to its mover.
template <Game G>
struct MoveGeometry;

template <>
struct MoveGeometry<ChineseCheckers> {
  static constexpr int kPlaces = checkers::kHoles;

  // A pass joins hole 0 to itself.
  static bool joins(int from, int to) {
    using checkers::kBoard;
    const auto gap = kBoard.place[kBoard.cell[to]] - kBoard.place[kBoard.cell[from]];
    return from == to ? from == 0 : gap.length() == 1 || gap.parity() == 0;
  }

  static std::pair<int, int> turned(const ChineseCheckers& position, checkers::Move move) {
    const InputChange change = checkers::PlainInputs::change(position, move);
    return {change.removed, change.added};
  }
};

template <>
struct MoveGeometry<Xiangqi> {
  static constexpr int kPlaces = xiangqi::kPoints;

  static bool joins(int from, int to) {
    using namespace xiangqi;
    Bitboard reach = 0;
    for (int kind = 0; kind < kKinds; ++kind)
      if ((kBoard.allowed[kRed][kind] & kBoard.bit[kFirstSquare + from]) != 0)
        reach |= kBoard.reach[kRed][kind][kFirstSquare + from];
    return (reach & kBoard.bit[kFirstSquare + to]) != 0;
  }

  static std::pair<int, int> turned(const Xiangqi& position, xiangqi::Move move) {
    using namespace xiangqi;
    return {seen_by(position.to_move(), move.from) - kFirstSquare, seen_by(position.to_move(), move.to) - kFirstSquare};
  }
};

template <Game G>
class Encoding {
 public:
  using Inputs = GameTraits<G>::Inputs;

  // Actions number the pairs that can be joined, in order.
  static const Encoding& get() {
    static const Encoding kEncoding;
    return kEncoding;
  }

  size_t actions() const { return pairs_.size(); }
  const std::vector<std::array<uint8_t, 2>>& pairs() const { return pairs_; }

  int action(const G& position, G::Move move) const {
    const auto [from, to] = MoveGeometry<G>::turned(position, move);
    return action_[from][to];
  }

  std::optional<typename G::Move> find(const G& position, const G::MoveList& legal, int64_t wanted) const {
    for (const auto move : legal)
      if (action(position, move) == wanted) return move;
    return std::nullopt;
  }

  void write_mask(const G& position, const G::MoveList& legal, bool* mask) const {
    std::fill_n(mask, actions(), false);
    for (const auto move : legal) mask[action(position, move)] = true;
  }

  // With `rows` in front, if given.
  static std::vector<size_t> shape(int seats, std::optional<size_t> rows = std::nullopt) {
    std::vector<size_t> shape = {static_cast<size_t>(Inputs::count(seats) / Inputs::kPlaneSize), Inputs::kPlaneSize};
    if (rows) shape.insert(shape.begin(), *rows);
    return shape;
  }

  // A network's inputs, counted.
  static void write_inputs(const Input* inputs, int seats, uint8_t* observation) {
    std::fill_n(observation, Inputs::count(seats), 0);
    for (int i = 0; i < Inputs::active(seats); ++i) ++observation[inputs[i]];
  }

  static void observe(const G& position, int viewer, uint8_t* observation) {
    std::array<Input, Inputs::kMostActive> inputs;
    Inputs::list(position, viewer, inputs.data());
    write_inputs(inputs.data(), position.seats(), observation);
  }

  // As the mover sees it.
  static void observe_after(G position, G::Move move, uint8_t* observation) {
    position.play(move);
    observe(position, position.last_mover(), observation);
  }

 private:
  static constexpr int kPlaces = MoveGeometry<G>::kPlaces;

  Encoding() {
    for (uint8_t from = 0; from < kPlaces; ++from) {
      for (uint8_t to = 0; to < kPlaces; ++to) {
        action_[from][to] = pairs_.size();
        if (MoveGeometry<G>::joins(from, to)) pairs_.push_back({from, to});
      }
    }
  }

  std::array<std::array<uint16_t, kPlaces>, kPlaces> action_;
  std::vector<std::array<uint8_t, 2>> pairs_;
};

}  // namespace starhop
