#include "train/dataset/pgn.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>

namespace starhop {
namespace {

// Unicode's wide and no-break spaces, its byte order mark, and the end-of-file mark of DOS.
constexpr std::array<std::string_view, 4> kOtherSpaces = {"\u3000", "\u00a0", "\ufeff", "\x1a"};
constexpr std::array<std::string_view, 3> kResults = {"0-1", "1/2-1/2", "1-0"};

size_t space_at(std::string_view text) {
  if (absl::ascii_isspace(text[0])) return 1;
  for (const std::string_view space : kOtherSpaces)
    if (text.starts_with(space)) return space.size();
  return 0;
}

bool starts_tag(std::string_view text) {
  const size_t name = text.find_first_not_of(' ', 1);
  return text.starts_with('[') && name < text.size() && absl::ascii_isalpha(text[name]);
}

// The closing quote of the tag whose opening one is at `open`. People leave quotes and backslashes unescaped, so it is
// the first that a bracket follows, or the last on the line if all those seem escaped.
size_t end_of_value(std::string_view text, size_t open) {
  size_t close = std::string_view::npos;
  if (open == close || text[open] != '"') return close;
  bool escaped = false;
  for (size_t i = open + 1; i < text.size() && text[i] != '\n' && text[i] != '\r'; ++i) {
    if (text[i] == '"' && absl::StripLeadingAsciiWhitespace(text.substr(i + 1)).starts_with(']')) {
      if (!escaped) return i;
      close = i;
    }
    escaped = !escaped && text[i] == '\\';
  }
  return close;
}

// Returns false if it is not a result.
bool note_result(PgnReader::Game& game, std::string_view text) {
  if (text == "*") return true;
  const auto found = std::ranges::find(kResults, text == "½-½" || text == "0.5-0.5" ? kResults[1] : text);
  if (found == kResults.end()) return false;
  const auto first = static_cast<int8_t>(found - kResults.begin() - 1);
  std::vector<int8_t>& outcome = game.written.record.outcome;
  if (!outcome.empty() && outcome[0] != first)
    game.fault = fmt::format("its Result tag is {}, but its moves end with {}", kResults[outcome[0] + 1], text);
  outcome = {first, static_cast<int8_t>(-first)};
  return true;
}

void note_tag(PgnReader::Game& game, std::string_view name, std::string value) {
  GameRecord& record = game.written.record;
  const auto is = [&](std::string_view other) { return equal_ignoring_case(name, other); };
  if (is("FEN")) {
    record.start = trim(value);
  } else if (is("Red") || is("White") || is("Black")) {
    if (!value.empty()) record.players[is("Black")] = std::move(value);
  } else if (!value.empty() && !is("Format") && !is("SetUp") && (!is("Result") || !note_result(game, trim(value)))) {
    record.tags.push_back(fmt::format("{}={}", is("Result") ? "RecordedResult" : name, value));
  }
}

// `15.6` is a move in WXF, and not move 15.
std::string_view without_move_number(std::string_view word) {
  const size_t digits = std::min(word.find_first_not_of("0123456789"), word.size());
  const std::string_view rest = word.substr(std::min(word.find_first_not_of('.', digits), word.size()));
  return rest.empty() || (rest.size() >= 4 && digits + rest.size() < word.size()) ? rest : word;
}

}  // namespace

std::optional<PgnReader::Game> PgnReader::next() {
  while (skip_space()) {
    Game game{{.record = {.players = {kUnknownPlayer, kUnknownPlayer}}, .is_informal = true}};
    const bool has_tags = starts_tag(text_);
    read_tags(game);
    read_moves(game);
    if (has_tags || !game.written.texts.moves.empty() || !game.fault.empty()) return game;
  }
  return std::nullopt;
}

// Returns whether anything is left.
bool PgnReader::skip_space() {
  while (!text_.empty() && space_at(text_) > 0) text_.remove_prefix(space_at(text_));
  return !text_.empty();
}

std::string_view PgnReader::take_line() {
  const std::string_view line = text_.substr(0, text_.find_first_of("\r\n"));
  text_.remove_prefix(line.size());
  return line;
}

void PgnReader::read_tags(Game& game) {
  std::string_view first_name;
  while (skip_space() && starts_tag(text_)) {
    const size_t open = text_.find_first_of("\"\r\n");
    const size_t close = end_of_value(text_, open);
    if (close == std::string_view::npos) {
      game.fault = fmt::format("{} is not a tag; write [Name \"value\"]", quote(take_line()));
      continue;
    }
    const std::string_view name = trim(text_.substr(1, open - 1));
    if (name == first_name) return;  // a game with no moves, and the next has begun
    if (first_name.empty()) first_name = name;
    note_tag(game, name,
             absl::StrReplaceAll(text_.substr(open + 1, close - open - 1), {{"\\\"", "\""}, {"\\\\", "\\"}}));
    text_.remove_prefix(text_.find(']', close) + 1);
  }
}

// One that is never closed must not swallow the games after it.
void PgnReader::skip_comment(Game& game) {
  for (size_t end = 0; (end = text_.find_first_of("}\n", end + 1)) != std::string_view::npos;) {
    const std::string_view rest = text_.substr(end + 1);
    if (text_[end] == '\n' && !(starts_tag(rest) && trim(rest.substr(0, rest.find('\n'))).ends_with("\"]"))) continue;
    if (text_[end] == '\n') game.fault = "a comment has no closing }";
    text_ = rest;
    return;
  }
  game.fault = "a comment has no closing }";
  text_ = {};
}

void PgnReader::read_moves(Game& game) {
  constexpr std::string_view kPunctuation = "{;()[";
  int64_t variations = 0;
  while (skip_space() && !starts_tag(text_)) {
    if (text_[0] == '{') {
      skip_comment(game);
    } else if (text_[0] == ';' || text_[0] == '%') {
      take_line();
    } else if (text_[0] == '(' || text_[0] == ')') {
      variations += text_[0] == '(' ? 1 : -1;
      text_.remove_prefix(1);
      if (variations < 0) game.fault = "a ) closes no variation";
    } else {
      size_t length = 1;
      while (length < text_.size() && space_at(text_.substr(length)) == 0 &&
             !std::ranges::count(kPunctuation, text_[length]))
        ++length;
      const std::string_view word = text_.substr(0, length);
      text_.remove_prefix(length);
      if (variations > 0 || word[0] == '$') continue;
      if (note_result(game, word)) return;
      const std::string_view move = without_move_number(word);
      if (move.find_first_not_of("!?") != std::string_view::npos) game.written.texts.moves.emplace_back(move);
    }
  }
  if (variations > 0 && game.fault.empty()) game.fault = "a variation has no closing )";
}

std::string pgn_text(const GameRecord& game, const MoveTexts& texts, bool second_side_starts) {
  std::string text;
  const auto tag = [&](std::string_view name, std::string_view value) {
    std::string word(name);
    std::ranges::replace_if(word, [](char c) { return !absl::ascii_isalnum(c) && (c & 0x80) == 0; }, '_');
    text += fmt::format("[{}{} \"{}\"]\n", word.empty() || !absl::ascii_isalpha(word[0]) ? "X" : "", word,
                        absl::StrReplaceAll(value, {{"\"", "\\\""}, {"\\", "\\\\"}, {"\n", " "}, {"\r", " "}}));
  };
  const std::string_view result = game.winner() != kNoSeat || game.is_drawn() ? kResults[game.outcome[0] + 1] : "*";
  for (const std::string_view other : game.tags) {
    const size_t equals = std::min(other.find('='), other.size());
    tag(other.substr(0, equals), other.substr(std::min(equals + 1, other.size())));
  }
  tag("Red", game.players[0]);
  tag("Black", game.players[1]);
  tag("Result", result);
  tag("FEN", game.start);
  for (size_t i = 0; i < texts.moves.size(); ++i) {
    const size_t ply = i + second_side_starts;
    if (ply % 2 == 0 || i == 0)
      text += fmt::format("\n{}{}", game.start_ply / 2 + ply / 2 + 1, ply % 2 == 0 ? "." : "...");
    text += " " + texts.moves[i];
  }
  return text + fmt::format("\n{}\n\n", result);
}

}  // namespace starhop
