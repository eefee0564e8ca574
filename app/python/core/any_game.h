#pragma once

#include "app/python/core/bindings.h"
#include "core/encoding.h"
#include "search/games.h"

namespace starhop {

// A game in progress, of any kind, as Python sees it. _core.pyi describes the members.
class AnyGame {
 public:
  struct Facts {
    std::string_view name;
    std::string_view rules;
    int seats;
    int to_move;
    int ply;
  };

  virtual ~AnyGame() = default;
  virtual std::unique_ptr<AnyGame> copy() const = 0;
  virtual Facts facts() const = 0;
  virtual Result result() const = 0;
  virtual uint64_t hash() const = 0;  // of the position
  virtual std::string text() const = 0;
  virtual std::string picture() const = 0;
  virtual std::pair<std::string, int> start() const = 0;
  virtual std::vector<std::string> moves() const = 0;
  virtual std::vector<std::string> legal_moves(std::string_view notation) const = 0;
  virtual std::vector<int> legal_actions() const = 0;
  virtual void play(std::string_view move) = 0;
  virtual void play(int64_t action) = 0;
  virtual void undo() = 0;
  virtual nb::object observation(int seat) const = 0;
  virtual nb::object mask() const = 0;
  virtual nb::object afterstates() const = 0;
  virtual const BoardLayout& layout() const = 0;
};

template <Game G>
class GameOf final : public AnyGame {
 public:
  explicit GameOf(PositionHistory<G> history) : history_(std::move(history)) { look(); }

  // Throws InputError unless it is legal.
  G::Move move_of(std::string_view text) const {
    if (result_.over()) throw InputError("the game is over");
    return position().parse_move(text);
  }

  G::Move move_of(int64_t action) const {
    if (const auto move = find_action(layout_, position(), legal_, action)) return *move;
    throw InputError("action {} is not legal{}", action, result_.over() ? ": the game is over" : " here");
  }

  const PositionHistory<G>& history() const { return history_; }

  std::unique_ptr<AnyGame> copy() const override { return std::make_unique<GameOf>(*this); }

  Facts facts() const override {
    return {G::kName, rules_name(position()), position().seats(), position().to_move(), position().ply()};
  }

  Result result() const override { return result_; }
  uint64_t hash() const override { return position().hash(); }
  std::string text() const override { return position().text(); }
  std::string picture() const override { return position().picture(); }
  std::pair<std::string, int> start() const override {
    return {history_.positions()[0].text(), history_.positions()[0].ply()};
  }

  std::vector<std::string> moves() const override {
    const auto positions = history_.positions();
    std::vector<std::string> texts;
    for (size_t i = 1; i < positions.size(); ++i)
      texts.push_back(positions[i - 1].move_text(*move_between(positions[i - 1], positions[i])));
    return texts;
  }

  std::vector<std::string> legal_moves(std::string_view notation) const override {
    const int chosen = notation.empty() ? 0 : parse_choice(notation, G::kNotationNames);
    std::vector<std::string> texts;
    for (const auto move : legal_) texts.push_back(move_text_in(chosen, position(), move));
    return texts;
  }

  std::vector<int> legal_actions() const override {
    std::vector<int> actions(legal_.size());
    for (size_t i = 0; i < legal_.size(); ++i) actions[i] = action_of(layout_, position(), legal_[i]);
    return actions;
  }

  void play(std::string_view move) override { make(move_of(move)); }
  void play(int64_t action) override { make(move_of(action)); }

  void undo() override {
    if (history_.length() == 1) throw InputError("there is no move to take back");
    history_.undo();
    look();
  }

  nb::object observation(int seat) const override {
    if (seat < 0 || seat >= position().seats()) throw InputError("there is no seat {}", seat);
    NewArray<uint8_t> array(layout_.observation_shape());
    write_observation(layout_, position(), seat, array[0]);
    return array.give();
  }

  nb::object mask() const override {
    NewArray<bool> array({layout_.actions()});
    write_mask(layout_, position(), legal_, array[0]);
    return array.give();
  }

  nb::object afterstates() const override { return afterstates_of(position(), legal_); }

  static nb::object afterstates_of(const G& position, const G::MoveList& moves) {
    const BoardLayout& layout = layout_of(position);
    NewArray<uint8_t> array(layout.observation_shape(moves.size()));
    for (size_t i = 0; i < moves.size(); ++i) write_afterstate(layout, position, moves[i], array[i]);
    return array.give();
  }

  const BoardLayout& layout() const override { return layout_; }

 private:
  const G& position() const { return history_.position(); }

  void make(G::Move move) {
    history_.play(move);
    look();
  }

  void look() {
    result_ = history_.result_by(G::kRoundLimit);
    legal_.clear();
    if (!result_.over()) position().legal_moves(legal_);
  }

  PositionHistory<G> history_;
  const BoardLayout& layout_ = layout_of(position());
  Result result_;
  G::MoveList legal_;
};

}  // namespace starhop
