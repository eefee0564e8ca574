// Moves as text. WXF and Chinese say the same four things, so Chinese is read by turning it into WXF:
// which piece, where it stands, which way it goes, and how far or to which file.
#include "core/xiangqi/move_text.h"

#include "core/xiangqi/algebraic.h"
#include "core/xiangqi/notation.h"

namespace starhop::xiangqi {
namespace {

constexpr char kFront = '+';
constexpr char kMiddle = '=';
constexpr char kRear = '-';
constexpr std::array<std::string_view, kFiles> kNumerals = {"一", "二", "三", "四", "五", "六", "七", "八", "九"};
constexpr std::array<std::string_view, kFiles> kWideDigits = {"１", "２", "３", "４", "５", "６", "７", "８", "９"};

// Every character that is read takes three bytes of UTF-8. Returns '?' for one that means nothing.
char to_wxf(std::string_view bytes) {
  static constexpr std::u16string_view kChinese =
      u"一二三四五六七八九兵卒仕士相象馬马傌炮砲包車车俥帥帅將将進进前退後后平中";
  static constexpr std::string_view kMeanings = "123456789PPAAEEHHHCCCRRRKKKK+++---==";
  static_assert(kChinese.size() == kMeanings.size());
  constexpr char16_t kWideSpace = 0xff00;
  if (bytes.size() < 3 || (bytes[0] & 0xf0) != 0xe0) return '?';
  const char16_t code = (bytes[0] & 0x0f) << 12 | (bytes[1] & 0x3f) << 6 | (bytes[2] & 0x3f);
  if (code > kWideSpace && code <= kWideSpace + ('~' - ' ')) return static_cast<char>(code - kWideSpace + ' ');
  const size_t place = kChinese.find(code);
  return place == std::u16string_view::npos ? '?' : kMeanings[place];
}

// In ASCII capitals, without marks such as ! and #.
std::string normalised(std::string_view text) {
  text = text.substr(0, text.find_last_not_of("!?#+") + 1);
  std::string plain;
  while (!text.empty()) {
    const bool is_ascii = (text[0] & 0x80) == 0;
    const char letter = is_ascii ? text[0] : to_wxf(text);
    plain += letter == '.' ? '=' : static_cast<char>(std::toupper(letter));
    text.remove_prefix(std::min<size_t>(is_ascii ? 1 : 3, text.size()));
  }
  return plain;
}

// Each side numbers the files from its own right.
int file_number(int side, Square square) { return kFiles - file_of(seen_by(side, square)); }

// Where a piece stands among those of its kind.
struct Tandem {
  int on_file = 0;  // itself included
  int ahead = 0;
  // Pieces that share a file are also counted through all such files, from the right and from the front.
  int stacked = 0;
  int stacked_before = 0;

  Tandem(const Position& position, Square square) {
    const Slot own = position.slot_at(square);
    const int side = side_of(own);
    const auto order = [&](Square at) { return std::pair(file_number(side, at), -seen_by(side, at)); };
    StackList<Square, kFirstSlot[kAdvisor]> alike;
    for (int slot = kFirstSlot[kind_of(own)]; slot < kFirstSlot[kind_of(own) + 1]; ++slot)
      if (const Square at = position.square_of(side * kSlotsOfSide + slot); at != kNoSquare) alike.push_back(at);
    for (const Square other : alike) {
      if (std::ranges::count(alike, file_of(other), file_of) == 1 && other != square) continue;
      ++stacked;
      stacked_before += order(other) < order(square);
      on_file += file_of(other) == file_of(square);
      ahead += file_of(other) == file_of(square) && order(other) < order(square);
    }
  }

  char mark() const { return ahead == 0 ? kFront : ahead == on_file - 1 ? kRear : kMiddle; }
};

// Whether the part of a WXF move before its direction can mean the piece on this square.
bool names_piece(std::string_view name, const Position& position, Square square) {
  const Slot slot = position.slot_at(square);
  const auto is_kind = [&](char letter) { return kind_of_letter(letter) == kind_of(slot); };
  const auto is_file = [&](char digit) { return digit - '0' == file_number(side_of(slot), square); };
  if (name.size() == 2 && is_kind(name[0]) && is_file(name[1])) return true;  // C2
  if (std::ranges::none_of(name, is_kind) && (kind_of(slot) != kSoldier || !is_file(name[1]))) return false;
  const Tandem tandem(position, square);
  if (tandem.on_file == 1) return false;
  const bool is_marked = name[0] == tandem.mark();
  if (name.size() == 3) return is_marked && is_kind(name[1]) && is_file(name[2]);                   // 前兵七
  if (is_kind(name[0])) return name[1] == tandem.mark() || name[1] - 'A' == tandem.stacked_before;  // H+, Pc
  if (is_kind(name[1])) return is_marked || name[0] - '1' == tandem.stacked_before;                 // +H, 三兵
  return is_marked || name[0] - '1' == tandem.ahead;                                                // 前七, 15
}

bool moves_straight(Kind kind) { return kind == kSoldier || kind >= kCannon; }

// kNoSquare if there is none.
Square destination(int side, Kind kind, Square from, char way, int number) {
  const int file = file_of(seen_by(side, from));
  const int rank = rank_of(seen_by(side, from));
  const int forward = way == '+' ? 1 : way == '-' ? -1 : 0;
  const int files = std::abs(kFiles - number - file);
  const Square to = moves_straight(kind) && forward != 0
                        ? square_at(file, rank + forward * number)
                        : square_at(kFiles - number, rank + forward * (kind == kHorse ? 3 - files : files));
  // A horse cannot go forward to a file four away, though the sum gives a square behind it.
  const bool right_way = forward == 0 || (to != kNoSquare && (rank_of(to) - rank) * forward > 0);
  return to == kNoSquare || !right_way ? kNoSquare : seen_by(side, to);
}

std::optional<Move> read_coordinates(std::string_view plain) {
  if (plain.size() != 4 && (plain.size() != 5 || plain[2] != '-')) return std::nullopt;
  const std::string_view to = plain.substr(plain.size() - 2);
  const Move move{square_at(plain[0] - 'A', plain[1] - '0'), square_at(to[0] - 'A', to[1] - '0')};
  return move.from == kNoSquare || move.to == kNoSquare ? std::nullopt : std::optional(move);
}

bool looks_like_wxf(std::string_view plain) {
  return (plain.size() == 4 || plain.size() == 5) && !plain.contains('?') &&
         plain.find_last_of("+-=") == plain.size() - 2 && plain.back() >= '1' && plain.back() <= '9';
}

std::string chinese_piece(const Position& position, Square from, const Tandem& tandem, std::string_view file) {
  const Slot slot = position.slot_at(from);
  const std::string_view piece = kCharacters[side_of(slot)][kind_of(slot)];
  const std::string_view mark = tandem.mark() == kFront ? "前" : tandem.mark() == kRear ? "後" : "中";
  if (tandem.on_file == 1) return fmt::format("{}{}", piece, file);
  if (tandem.on_file > 3) return fmt::format("{}{}", kNumerals[tandem.ahead], piece);
  return fmt::format("{}{}", mark, tandem.stacked > tandem.on_file ? file : piece);
}

}  // namespace

bool looks_like_move(std::string_view text) {
  const std::string plain = normalised(text);
  return read_coordinates(plain) || looks_like_wxf(plain) || looks_algebraic(text);
}

// Records often name a piece by its file though two stand there, so the one that can make the move is meant.
Move Position::parse_move(std::string_view text) const {
  const std::string plain = normalised(text);
  MoveList meant;
  if (const auto move = read_coordinates(plain)) {
    if (is_legal(*move)) return *move;
  } else if (looks_like_wxf(plain)) {
    const std::string_view name(plain.data(), plain.size() - 2);
    for (int slot = to_move_ * kSlotsOfSide; slot < (to_move_ + 1) * kSlotsOfSide; ++slot) {
      const Square from = squares_[slot];
      if (from == kNoSquare || !names_piece(name, *this, from)) continue;
      const Move named{from, destination(to_move_, kind_of(slot), from, plain[name.size()], plain.back() - '0')};
      if (is_legal(named)) meant.push_back(named);
    }
  } else {
    throw InputError("{} is not a move; write one such as h2e2, C2=5 or 炮二平五", quote(text));
  }
  if (meant.empty()) throw InputError("{} is not a legal move for {}", quote(text), kSideNames[to_move_]);
  if (meant.size() > 1)
    throw InputError("{} is ambiguous: it may be {} or {}", quote(text), move_text(meant[0]), move_text(meant[1]));
  return meant[0];
}

std::string Position::move_text(Move move, int notation) const {
  if (notation == kCoordinates) return square_name(move.from) + square_name(move.to);
  const Kind kind = kind_of(slots_[move.from]);
  const int file = file_number(to_move_, move.from);
  const int ranks = rank_of(seen_by(to_move_, move.to)) - rank_of(seen_by(to_move_, move.from));
  const int number = moves_straight(kind) && ranks != 0 ? std::abs(ranks) : file_number(to_move_, move.to);
  Tandem tandem(*this, move.from);
  if (kind == kAdvisor || kind == kElephant) tandem.on_file = 1;  // the direction tells them apart

  if (notation == kChinese) {
    const auto& digits = to_move_ == kRed ? kNumerals : kWideDigits;
    return fmt::format("{}{}{}", chinese_piece(*this, move.from, tandem, digits[file - 1]),
                       ranks > 0   ? "進"
                       : ranks < 0 ? "退"
                                   : "平",
                       digits[number - 1]);
  }
  const char way = ranks > 0 ? '+' : ranks < 0 ? '-' : '=';
  if (tandem.on_file == 1) return fmt::format("{}{}{}{}", kWxfLetters[kind], file, way, number);
  if (tandem.stacked == 2) return fmt::format("{}{}{}{}", kWxfLetters[kind], tandem.mark(), way, number);
  return fmt::format("{}{}{}{}", tandem.ahead + 1, file, way, number);
}

std::string pgn_move_text(const Position& position, Move move, int notation) {
  std::string text = position.move_text(move, notation);
  if (notation == Position::kCoordinates) return normalised(text).insert(2, "-");
  const Tandem tandem(position, move.from);
  if (tandem.on_file == 1 || tandem.stacked == 2) return text;
  if (notation == Position::kWxf) return text.replace(0, 2, {'P', static_cast<char>('a' + tandem.stacked_before)});
  if (tandem.stacked == tandem.on_file) return text;
  const std::string name =
      fmt::format("{}{}", kNumerals[tandem.stacked_before], kCharacters[position.to_move()][kSoldier]);
  return text.replace(0, name.size(), name);
}

Move Position::decode(MoveCode code) const {
  if (code / 256 >= kPoints || code % 256 >= kPoints) throw InputError("{} is not the code of a move", code);
  const Move move{static_cast<Square>(kFirstSquare + code / 256), static_cast<Square>(kFirstSquare + code % 256)};
  if (!is_legal(move)) throw InputError("{} is not a legal move for {}", move_text(move), kSideNames[to_move_]);
  return move;
}

}  // namespace starhop::xiangqi
