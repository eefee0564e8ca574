// Positions and moves as text.
#include "core/chinese_checkers/position.h"

namespace starhop::checkers {
namespace {

constexpr std::string_view kPassText = "pass";

// Where the marble from `origin` lands if it jumps from `at` in this direction, or kNoCell if it cannot.
Cell landing(const Position& position, Cell origin, Cell at, int direction) {
  const Board& board = position.board();
  const auto is_empty = [&](Cell cell) { return cell != kNoCell && (cell == origin || !position.is_occupied(cell)); };
  int gap = 0;
  Cell to = board.neighbour(at, direction);
  for (; position.rules() == Rules::kLongJump && is_empty(to); ++gap) to = board.neighbour(to, direction);
  if (to == kNoCell || is_empty(to)) return kNoCell;
  for (int beyond = 0; beyond <= gap; ++beyond)
    if (to = board.neighbour(to, direction); !is_empty(to)) return kNoCell;

  const int target = opposite(position.home(position.to_move()));
  const bool is_locked_in = position.rules() == Rules::kCcerl && board.point[at] == target;
  return is_locked_in && board.point[to] != target ? kNoCell : to;
}

// The holes of a shortest route for a legal move, both ends included.
std::vector<int> route(const Position& position, Move move) {
  std::array<Cell, kCells> came_from{};
  came_from[move.to] = move.from;
  if (class_of(move.from) == class_of(move.to)) {
    came_from[move.to] = kNoCell;
    StackList<Cell, kHoles> queue;
    queue.push_back(move.from);
    for (size_t next = 0; next < queue.size(); ++next) {
      for (int direction = 0; direction < kDirections; ++direction) {
        const Cell to = landing(position, move.from, queue[next], direction);
        if (to == kNoCell || to == move.from || came_from[to] != kNoCell) continue;
        came_from[to] = queue[next];
        queue.push_back(to);
      }
    }
  }
  std::vector<int> holes;
  for (Cell at = move.to; at != kNoCell; at = came_from[at]) holes.push_back(position.board().hole[at]);
  std::ranges::reverse(holes);
  return holes;
}

}  // namespace

Position Position::parse(std::string_view text, Rules rules, int ply) {
  const Board& board = Variant::of(rules).board;
  const auto fields = split(text);
  if (fields.size() != 2) throw InputError("a position is {} characters, a space and the seat to move", board.holes);
  const std::string_view cells = fields[0];
  if (const size_t hole = cells.find_first_not_of(".012345"); hole != std::string_view::npos)
    throw InputError("hole {} holds {}; a hole holds . or a seat from 0 to 5", hole, quote(cells.substr(hole, 1)));
  if (std::ssize(cells) != board.holes)
    throw InputError("the position has {} holes; it needs {} under {} rules", cells.size(), board.holes,
                     kRuleNames[static_cast<int>(rules)]);

  Position position(std::max(0, std::ranges::max(cells) - '0' + 1), rules);
  for (int seat = 0; seat < position.seats_; ++seat) {
    const auto count = std::ranges::count(cells, '0' + seat);
    if (count != board.marbles) throw InputError("seat {} has {} marbles; it needs {}", seat, count, board.marbles);
    for (int hole = 0, slot = 0; hole < board.holes; ++hole)
      if (cells[hole] == '0' + seat) position.place(seat, slot++, board.cell[hole]);
  }
  const int seats = position.seats_;
  position.to_move_ = in_context("the seat to move", [&] { return parse_number(fields[1], 0, seats - 1); });
  position.last_mover_ = (position.to_move_ + seats - 1) % seats;
  position.ply_ = ply;

  // The seat with the first claim to the win is marked last.
  const int first_claim = rules == Rules::kCcerl ? 0 : position.last_mover_;
  for (int later = seats - 1; later >= 0; --later)
    if (const int seat = (first_claim + later) % seats; position.fills_target(seat)) position.mark_finished(seat);
  return position;
}

std::string Position::text() const {
  std::string text(board().holes + 2, '.');
  for (int seat = 0; seat < seats_; ++seat)
    for (const Cell cell : marbles(seat)) text[board().hole[cell]] = static_cast<char>('0' + seat);
  text[board().holes] = ' ';
  text.back() = static_cast<char>('0' + to_move_);
  return text;
}

// Turned half round, so that seat 0 is at the bottom. Each row ends with its first and last hole as drawn.
std::string Position::picture() const {
  constexpr int kMiddleColumn = 12;
  const std::string cells = text();
  std::string picture;
  for (int hole = board().holes - 1; hole >= 0;) {
    std::string row(2 * kMiddleColumn + 1, ' ');
    const int first = hole;
    for (const int r = board().place[board().cell[hole]].r; hole >= 0; --hole) {
      const Axial at = board().place[board().cell[hole]];
      if (at.r != r) break;
      row[kMiddleColumn - 2 * at.q - at.r] = cells[hole];
    }
    picture +=
        first == hole + 1 ? fmt::format("{}   {}\n", row, first) : fmt::format("{}   {}-{}\n", row, first, hole + 1);
  }
  return picture;
}

Move Position::parse_move(std::string_view text) const {
  if (equal_ignoring_case(text, kPassText)) return decode(encode(kPass));
  const auto holes = split(text, "-");
  const int last = board().holes - 1;
  const auto is_hole = [&](std::string_view hole) {
    return std::cmp_less_equal(to_number<unsigned>(hole).value_or(kHoles), last);
  };
  if (holes.size() < 2 || holes.size() != std::ranges::count(text, '-') + size_t{1} ||
      !std::ranges::all_of(holes, is_hole)) {
    throw InputError("{} is not a move; write holes from 0 to {} such as 6-14 or 3-16, or pass", quote(text), last);
  }
  const auto cell = [&](std::string_view hole) { return board().cell[parse_number(hole, 0, last)]; };
  const Move move{cell(holes.front()), cell(holes.back())};
  if (!is_legal(move)) throw InputError("{} is not a legal move for seat {}", quote(text), to_move_);
  return move;
}

std::string Position::move_text(Move move) const {
  return move == kPass ? std::string(kPassText) : fmt::to_string(fmt::join(route(*this, move), "-"));
}

Move Position::decode(MoveCode code) const {
  const int from = code / 256;
  const int to = code % 256;
  if (std::max(from, to) < board().holes) {
    const Move move = code == encode(kPass) ? kPass : Move{board().cell[from], board().cell[to]};
    if (is_legal(move)) return move;
  }
  throw InputError("{} is not a legal move for seat {}",
                   code == encode(kPass) ? std::string(kPassText) : fmt::format("{}-{}", from, to), to_move_);
}

}  // namespace starhop::checkers
