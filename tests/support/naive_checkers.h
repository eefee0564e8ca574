// The rules on a string of holes, laid out from the lengths of the rows. It shares no geometry with the bitboards.
#pragma once

#include <cmath>
#include <map>
#include <set>

#include "tests/support/positions.h"

namespace starhop {

class NaiveBoard {
 public:
  using Move = std::pair<int, int>;

  explicit NaiveBoard(const Position& position)
      : cells(split(position.text())[0]),
        places_(places_of(cells.size())),
        rules_(position.rules()),
        home_(position.home(position.to_move())),
        own_(static_cast<char>('0' + position.to_move())) {}

  std::set<Move> moves() const {
    std::set<Move> moves;
    for (int from = 0; from < std::ssize(cells); ++from) {
      if (cells[from] != own_) continue;
      std::set<int> reached;
      NaiveBoard lifted = *this;
      lifted.cells[from] = '.';
      lifted.add_jumps(from, reached);
      reached.erase(from);
      for (const auto& direction : kDirections)
        if (const int to = beyond(from, direction, 1); may_enter(from, to)) reached.insert(to);
      for (const int to : reached)
        if (may_stop(to)) moves.insert({from, to});
    }
    return moves;
  }

  int gain(Move move) const {
    const auto cost = [&](int hole) { return to_target(hole) * (to_target(hole) + 1); };
    return cost(move.first) - cost(move.second);
  }

  std::string cells;

 private:
  using Place = std::pair<int, int>;  // row, and column in half steps
  static constexpr std::array<Place, 6> kDirections = {{{0, 2}, {0, -2}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}}};
  static constexpr std::array<int, 6> kTips = {0, 22, 110, 120, 98, 10};

  static const std::vector<Place>* places_of(size_t holes) {
    static std::map<size_t, std::vector<Place>> boards;
    std::vector<Place>& places = boards[holes];
    if (!places.empty()) return &places;

    std::vector rows = {1, 2, 3, 4, 13, 12, 11, 10, 9, 10, 11, 12, 13, 4, 3, 2, 1};
    if (const int side = static_cast<int>(std::sqrt(holes)); holes != 121) {
      rows.clear();
      for (int row = 1; row < 2 * side; ++row) rows.push_back(std::min(row, 2 * side - row));
    }
    for (int row = 0; const int length : rows) {
      for (int i = 0; i < length; ++i) places.emplace_back(row, 2 * i - length + 1);
      ++row;
    }
    return &places;
  }

  int beyond(int hole, Place direction, int steps) const {
    const Place place{(*places_)[hole].first + steps * direction.first,
                      (*places_)[hole].second + steps * direction.second};
    const auto found = std::ranges::lower_bound(*places_, place);
    return found != places_->end() && *found == place ? static_cast<int>(found - places_->begin()) : -1;
  }

  int distance(int from, int to) const {
    const int rows = std::abs((*places_)[from].first - (*places_)[to].first);
    return rows + std::max(0, (std::abs((*places_)[from].second - (*places_)[to].second) - rows) / 2);
  }

  int to_target(int hole) const {
    return distance(hole, home_ == 0 ? static_cast<int>(cells.size()) - 1 : kTips[(home_ + 3) % 6]);
  }

  bool may_enter(int from, int to) const {
    return to >= 0 && cells[to] == '.' && (rules_ != Rules::kCcerl || to_target(from) > 3 || to_target(to) <= 3);
  }

  bool may_stop(int hole) const {
    for (int point = 0; point < 6 && cells.size() == 121; ++point)
      if (distance(hole, kTips[point]) <= 3)
        return rules_ == Rules::kHouse || rules_ == Rules::kCcerl || point % 3 == home_ % 3;
    return true;
  }

  void add_jumps(int at, std::set<int>& reached) const {
    for (const auto& direction : kDirections) {
      std::string line;
      for (int to = beyond(at, direction, 1); to >= 0; to = beyond(to, direction, 1)) {
        line += cells[to] == '.' ? '.' : 'o';
        const std::string gap(rules_ == Rules::kLongJump ? (line.size() - 1) / 2 : 0, '.');
        if (line == fmt::format("{0}o{0}.", gap) && may_enter(at, to) && reached.insert(to).second)
          add_jumps(to, reached);
      }
    }
  }

  const std::vector<Place>* places_;
  Rules rules_;
  int home_;
  char own_;
};

inline NaiveBoard::Move holes_of(const Position& position, checkers::Move move) {
  return {position.encode(move) / 256, position.encode(move) % 256};
}

}  // namespace starhop
