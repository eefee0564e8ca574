// Setting up, and how games end.
#include "core/chinese_checkers/position.h"

namespace starhop::checkers {

constinit const Position::Keys Position::kKeys = [] {
  Keys keys{};
  Rng rng(0);
  for (auto& of_seat : keys)
    for (uint64_t& key : of_seat) key = rng.next();
  return keys;
}();

std::span<const int> Position::seat_counts(Rules rules) {
  static constexpr std::array kCounts = {2, 3, 4, 6};
  return std::span(kCounts).first(rules == Rules::kCcerl || is_diamond(rules) ? 1 : kCounts.size());
}

Position::Position(int seats, Rules rules) : variant_(&Variant::of(rules)), seats_(seats), last_mover_(seats - 1) {
  check_seats<Position>(seats, rules);
  vacant_.fill(board().marbles);
}

Position Position::start(int seats, Rules rules) {
  Position position(seats, rules);
  for (int seat = 0; seat < seats; ++seat) {
    int slot = 0;
    for (const Cell cell : position.board().cells())
      if (position.board().point[cell] == position.home(seat)) position.place(seat, slot++, cell);
  }
  return position;
}

void Position::place(int seat, int slot, Cell cell) {
  marbles_[seat][slot] = cell;
  occupied_[class_of(cell)] |= bit_of(cell);
  marbles_hash_ ^= kKeys[seat][cell];
  --vacant_[board().point[cell]];
}

void Position::trade(int seat, int slot, int other_seat, int other_slot) {
  std::swap(marbles_[seat][slot], marbles_[other_seat][other_slot]);
  for (const Cell cell : {marbles_[seat][slot], marbles_[other_seat][other_slot]})
    marbles_hash_ ^= kKeys[seat][cell] ^ kKeys[other_seat][cell];
}

int Position::owner(Cell cell) const {
  for (int seat = 0; seat < seats_; ++seat)
    if (std::ranges::contains(marbles(seat), cell)) return seat;
  return kNoSeat;
}

int Position::marbles_in_target(int seat) const {
  return static_cast<int>(
      std::ranges::count(marbles(seat), opposite(home(seat)), [&](Cell cell) { return board().point[cell]; }));
}

bool Position::fills_target(int seat) const {
  return vacant_[opposite(home(seat))] == 0 && marbles_in_target(seat) > 0;
}

void Position::mark_finished(int seat) {
  finished_ |= 1 << seat;
  just_finished_ = static_cast<int8_t>(seat);
}

// A move fills one point at most, so it cannot finish two seats.
void Position::note_filled(int point) {
  for (int seat = 0; seat < seats_; ++seat)
    if (opposite(home(seat)) == point && !has_finished(seat) && fills_target(seat)) mark_finished(seat);
}

constexpr float kMovesPerStep = 0.6F;  // stragglers have little to jump over

float Position::moves_to_go(int seat) const {
  if (has_finished(seat)) return 0;
  int steps = -variant_->steps_of_full_target;
  for (const Cell cell : marbles(seat)) steps += distance(seat, cell);
  return 1 + kMovesPerStep * static_cast<float>(steps);
}

// The marbles that it has left at home count towards the opposite seat's target.
float Position::moves_spared(int seat) const {
  if (!has_finished(seat)) return 0;
  int steps = 0;
  for (const Cell cell : marbles(seat))
    if (board().point[cell] == home(seat)) steps += distance(seat, cell) - kTargetDepth;
  return kMovesPerStep * static_cast<float>(steps);
}

Result Position::judge_history(std::span<const Position> history, int recurrences) {
  constexpr int kPlyLimit = 240;
  const Position& now = history.back();
  const bool is_ccerl = now.rules() == Rules::kCcerl;
  if (is_ccerl && now.just_finished_ == 0 && now.marbles_in_target(0) == kMarbles && now.to_move_ == 1) {
    MoveList replies;
    now.legal_moves(replies);
    for (const Move reply : replies) {
      Position next = now;
      next.play(reply);
      if (next.marbles_in_target(1) == kMarbles) return {Ending::kDeadHeat};
    }
  }
  if (now.just_finished_ != kNoSeat) return {Ending::kWin, now.just_finished_};
  const auto repeats = [&](const Position& earlier) {
    return earlier.marbles_hash_ == now.marbles_hash_ && earlier.to_move_ == now.to_move_;
  };
  if (std::ranges::count_if(history, repeats) > recurrences) return {Ending::kRepetition};
  return is_ccerl && now.ply_ >= kPlyLimit ? Result{Ending::kMoveLimit} : Result{};
}

}  // namespace starhop::checkers
