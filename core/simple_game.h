// A Game made from little more than its rules (docs/own-game.md).
#pragma once

#include <xxhash.h>

#include "core/encoding.h"

namespace starhop {

// A board, whose default value is the start. Seats move in turn, and the game is drawn if the one to move has no
// action.
template <class B>
concept SimpleBoard = std::default_initializable<B> && std::has_unique_object_representations_v<B> &&
                      requires(B board, const B& fixed, int seat, int action, std::string_view text,
                               void (*add_action)(int), void (*add_piece)(int plane, int place)) {
                        { B::kName } -> std::convertible_to<std::string_view>;
                        requires B::kSeats >= 2 && B::kSeats <= kMaxSeats;
                        requires B::kRows* B::kColumns <= UINT8_MAX;
                        requires B::kPlanes* B::kRows* B::kColumns < UINT16_MAX;
                        requires B::kMostPieces <= FeatureList::kCapacity;
                        requires B::kActions <= B::kRows* B::kColumns* B::kRows* B::kColumns;

                        fixed.list_actions(seat, add_action);
                        board.play(seat, action);
                        { fixed.winner() } -> std::same_as<int>;
                        fixed.observe(seat, add_piece);
                        { fixed.text() } -> std::same_as<std::string>;
                        { B::parse(text) } -> std::same_as<B>;
                      };

template <SimpleBoard B>
class SimpleGame {
 public:
  using Move = MoveCode;  // its action
  using MoveList = StackList<Move, std::min(B::kActions, 512)>;
  enum class Rules : uint8_t { kStandard };

  static constexpr std::string_view kName = B::kName;
  static constexpr std::array kRuleNames = {kUsualRules};
  static constexpr std::array<std::string_view, 1> kNotationNames = {"actions"};
  static constexpr int kRoundLimit = 150;
  static constexpr int kPlaces = B::kRows * B::kColumns;

  static std::span<const int> seat_counts(Rules /*rules*/) { return {&B::kSeats, 1}; }

  static SimpleGame start(int seats, Rules rules = {}) {
    check_seats<SimpleGame>(seats, rules);
    return {};
  }

  const B& board() const { return board_; }
  Rules rules() const { return {}; }
  int seats() const { return B::kSeats; }
  int to_move() const { return to_move_; }
  int last_mover() const { return last_mover_; }
  int ply() const { return ply_; }
  uint64_t hash() const { return XXH3_64bits_withSeed(&board_, sizeof board_, to_move_); }

  void legal_moves(MoveList& moves) const {
    moves.clear();
    board_.list_actions(to_move_, [&](int action) {
      if (action < 0 || action >= B::kActions || moves.size() == MoveList::kCapacity) [[unlikely]]
        throw Failure("{} lists action {}, which is out of range or one too many", kName, action);
      moves.push_back(action);
    });
  }

  void promising_moves(MoveList& moves) const { legal_moves(moves); }

  int count_moves() const {
    int count = 0;
    board_.list_actions(to_move_, [&](int /*action*/) { ++count; });
    return count;
  }

  void play(Move move) {
    board_.play(to_move_, move);
    last_mover_ = std::exchange(to_move_, (to_move_ + 1) % B::kSeats);
    ++ply_;
  }

  void give_turn_to(int seat) { to_move_ = seat; }

  static Result judge(std::span<const SimpleGame> history) {
    if (const int winner = history.back().board_.winner(); winner != kNoSeat) return {Ending::kWin, winner};
    return history.back().count_moves() == 0 ? Result{Ending::kNoMoves} : Result{};
  }

  bool needs_history() const { return false; }
  bool may_win() const { return true; }
  bool may_win(Move /*move*/) const { return true; }

  static SimpleGame parse(std::string_view text, Rules /*rules*/ = {}, int ply = 0) {
    const auto fields = split(text);
    if (fields.size() != 2) throw InputError("a position is the board, a space and the seat to move");
    SimpleGame position;
    position.board_ = B::parse(fields[0]);
    position.to_move_ = in_context("the seat to move", [&] { return parse_number(fields[1], 0, B::kSeats - 1); });
    position.last_mover_ = (position.to_move_ + B::kSeats - 1) % B::kSeats;
    position.ply_ = ply;
    return position;
  }

  std::string text() const { return fmt::format("{} {}", board_.text(), to_move_); }

  // The board's text, a row to a line.
  std::string picture() const {
    const std::string board = board_.text();
    std::string picture;
    for (size_t first = 0; first < board.size(); first += B::kColumns)
      picture += fmt::format("{}\n", fmt::join(board.substr(first, B::kColumns), " "));
    return picture;
  }

  Move parse_move(std::string_view text) const { return decode(parse_number(text, 0, B::kActions - 1)); }
  std::string move_text(Move move) const { return std::to_string(move); }
  static MoveCode encode(Move move) { return move; }

  Move decode(MoveCode code) const {
    MoveList moves;
    legal_moves(moves);
    if (!std::ranges::contains(moves, code)) throw InputError("{} is not a legal move for seat {}", code, to_move_);
    return code;
  }

 private:
  B board_{};
  int ply_ = 0;
  int to_move_ = 0;
  int last_mover_ = B::kSeats - 1;
};

// Places count along the rows. Action `from * places + to` joins two of them, so one that is a place joins place 0 to
// it.
template <SimpleBoard B>
struct Encoding<SimpleGame<B>> {
  using G = SimpleGame<B>;

  static constexpr bool kMovesOnePiece = false;

  static BoardLayout layout(const G& /*position*/) {
    BoardLayout layout{.planes = B::kPlanes,
                       .plane_size = G::kPlaces,
                       .pieces = B::kMostPieces,
                       .grid = {B::kRows, B::kColumns},
                       .steps = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}}};
    for (int place = 0; place < G::kPlaces; ++place)
      layout.squares.push_back({place / B::kColumns, place % B::kColumns});
    return layout;
  }

  static bool joins(const G& /*position*/, int from, int to) { return from * G::kPlaces + to < B::kActions; }

  static size_t observe(const G& position, int viewer, Feature* features) {
    int count = 0;
    position.board().observe(viewer, [&](int plane, int place) {
      const bool is_in_range = plane >= 0 && plane < B::kPlanes && place >= 0 && place < G::kPlaces;
      if (!is_in_range || count == B::kMostPieces) [[unlikely]]
        throw Failure("{} observes place {} of plane {}, which is out of range or one too many", G::kName, place,
                      plane);
      features[count++] = plane * G::kPlaces + place;
    });
    return count;
  }

  static std::pair<int, int> endpoints(const G& /*position*/, MoveCode action) {
    return {action / G::kPlaces, action % G::kPlaces};
  }
};

}  // namespace starhop
