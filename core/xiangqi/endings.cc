// How games end, with the WXF rules for repetition.
#include "core/xiangqi/attacks.h"
#include "core/xiangqi/position.h"

namespace starhop::xiangqi {
namespace {

enum class Offence : uint8_t { kNone, kChase, kCheck };

// Datasets of format version 1 hold rulings that knew of fewer chases.
enum class Chases : uint8_t { kAll, kOfVersion1 };

// Whether attacking the victim amounts to a threat. `position` has the attacker to move.
bool is_chase(const Position& position, Move capture, Chases chases) {
  const Kind attacker = kind_of(position.slot_at(capture.from));
  const Kind victim = kind_of(position.slot_at(capture.to));
  if (attacker == kGeneral || attacker == kSoldier || victim == kGeneral) return false;
  if (victim == kSoldier && half_of(capture.to) == position.last_mover()) return false;
  if (victim == kChariot && attacker != kChariot && (chases == Chases::kAll || attacker >= kHorse)) return true;
  if (victim == attacker) {
    Position first = position;
    first.pass();
    if (first.is_legal({capture.to, capture.from})) return false;
  }
  Position taken = position;
  taken.play(capture);
  Position::MoveList replies;
  taken.captures(replies);
  return !std::ranges::contains(replies, capture.to, &Move::to);
}

// Whether some piece bears on the victim's point, whether or not it is free to recapture there.
bool has_defender(Position position, Move capture) {
  position.play(capture);
  return cheapest_attacker(position, position.pieces(position.to_move()), capture.to, position.occupied()) != kNoSlot;
}

// A bit for the slot of each piece that the move between these positions chases.
uint32_t chased_by_move(const Position& before, Position after, Chases chases) {
  after.pass();
  Position::MoveList captures;
  after.captures(captures);
  uint32_t chased = 0;
  for (const Move capture : captures) {
    const Slot victim = after.slot_at(capture.to);
    const Move earlier{before.square_of(after.slot_at(capture.from)), capture.to};
    // An old attack becomes a chase too if the move has pinned the victim's defender.
    const bool is_new = !before.is_legal(earlier) ||
                        (chases == Chases::kAll && has_defender(after, capture) && !is_chase(before, earlier, chases));
    if (is_new && is_chase(after, capture, chases)) chased |= uint32_t{1} << victim;
  }
  return chased;
}

// Of the side that makes the first move of `cycle`, and every other move after that.
Offence offence_in(std::span<const Position> cycle, Chases chases) {
  bool always_checks = true;
  for (size_t i = 1; i < cycle.size() && always_checks; i += 2) always_checks = cycle[i].in_check();
  if (always_checks) return Offence::kCheck;
  uint32_t chased = UINT32_MAX;
  for (size_t i = 1; i < cycle.size() && chased != 0; i += 2) chased &= chased_by_move(cycle[i - 1], cycle[i], chases);
  return chased != 0 ? Offence::kChase : Offence::kNone;
}

Result judge_cycle(std::span<const Position> cycle, Chases chases) {
  const Offence first = offence_in(cycle, chases);
  const Offence second = offence_in(cycle.subspan(1), chases);
  if (first == second) return {Ending::kRepetition};
  return {std::max(first, second) == Offence::kCheck ? Ending::kPerpetualCheck : Ending::kPerpetualChase,
          first > second ? cycle[0].last_mover() : cycle[0].to_move()};
}

}  // namespace

Result Position::judge(std::span<const Position> history) {
  const Position& now = history.back();
  if (now.count_moves() == 0) return {now.in_check() ? Ending::kCheckmate : Ending::kStalemate, now.last_mover()};
  return judge_history(history, 2);
}

size_t Position::cycle_length(std::span<const Position> history, int repeats) {
  const Position& now = history.back();
  const size_t farthest = std::min<size_t>(now.reversible_, history.size() - 1);
  for (size_t back = 4; back <= farthest; back += 2)
    if (history[history.size() - 1 - back].pieces_hash_ == now.pieces_hash_ && --repeats == 0) return back;
  return 0;
}

Result Position::judge_history(std::span<const Position> history, int repeats) {
  if (const size_t length = cycle_length(history, repeats); length > 0)
    return judge_cycle(history.last(length + 1), Chases::kAll);
  const Position& now = history.back();
  return now.plies_until_draw() <= 0 && now.count_moves() > 0 ? Result{Ending::kNoCaptures} : Result{};
}

Result Position::judge_as_version_1(std::span<const Position> history) {
  const size_t length = cycle_length(history, 2);
  return length > 0 ? judge_cycle(history.last(length + 1), Chases::kOfVersion1) : judge(history);
}

bool Position::may_claim_draw() const {
  constexpr int kFiftyMoves = 100;
  if (since_capture_ >= kFiftyMoves) return true;
  for (Slot slot = 0; slot < kNoSlot; ++slot) {
    const Kind kind = kind_of(slot);
    if (squares_[slot] != kNoSquare && kind != kGeneral && kind != kAdvisor && kind != kElephant) return false;
  }
  return true;
}

}  // namespace starhop::xiangqi
