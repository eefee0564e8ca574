#include "train/dataset/pgn.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/strip.h>

#include <map>

#include "core/xiangqi/move_text.h"
#include "search/score.h"
#include "search/xiangqi/traits.h"

namespace starhop {
namespace {

// Unicode's wide and no-break spaces, its byte order mark, and the end-of-file mark of DOS.
constexpr std::array<std::string_view, 4> kOtherSpaces = {"\u3000", "\u00a0", "\ufeff", "\x1a"};
constexpr std::array<std::string_view, 3> kResults = {"0-1", "1/2-1/2", "1-0"};
constexpr std::array<std::string_view, 3> kFormats = {"ICCS", "WXF", "Chinese"};  // by notation
constexpr std::string_view kGameName = "Chinese Chess";

size_t space_at(std::string_view text) {
  if (absl::ascii_isspace(text[0])) return 1;
  for (const std::string_view space : kOtherSpaces)
    if (text.starts_with(space)) return space.size();
  return 0;
}

// A lone word in brackets, such as the [D] that asks for a diagram, is none.
bool starts_tag(std::string_view text) {
  if (!text.starts_with('[')) return false;
  text = absl::StripLeadingAsciiWhitespace(text.substr(1));
  const auto after_name = std::ranges::find_if_not(text, absl::ascii_isalnum);
  return !text.empty() && absl::ascii_isalpha(text[0]) && (after_name == text.end() || *after_name != ']');
}

// The closing quote of the tag whose opening one is at `open`. People leave quotes and backslashes unescaped, so it is
// the first that a bracket follows, or the last on its line if all those seem escaped. Mail and editors wrap values.
size_t end_of_value(std::string_view text, size_t open) {
  size_t close = std::string_view::npos;
  bool escaped = false;
  for (size_t i = open + 1; i < text.size(); ++i) {
    if (text[i] == '\n' || text[i] == '\r') {
      const size_t next_line = std::min(text.find_first_not_of(kWhitespace, i), text.size());
      if (close != std::string_view::npos || starts_tag(text.substr(next_line))) break;
      i = next_line - 1;
    } else if (text[i] == '"' && absl::StripLeadingAsciiWhitespace(text.substr(i + 1)).starts_with(']')) {
      if (!escaped) return i;
      close = i;
    }
    escaped = !escaped && text[i] == '\\';
  }
  return close;
}

std::string_view without_trailing_space(std::string_view text) {
  size_t end = 0;
  for (size_t i = 0; i < text.size();) {
    const size_t space = space_at(text.substr(i));
    i += std::max<size_t>(space, 1);
    if (space == 0) end = i;
  }
  return text.substr(0, end);
}

struct Tag {
  std::string_view name;
  std::string value;
  size_t length;
};

// Of text that starts a tag. Empty if it is malformed.
std::optional<Tag> parse_tag(std::string_view text) {
  const size_t name = text.find_first_not_of(kWhitespace, 1);
  const size_t name_end = text.find_first_of("\"\r\n", name);
  const size_t open = text.find_first_not_of(kWhitespace, name_end);
  if (open == std::string_view::npos || text[open] != '"') return std::nullopt;
  const size_t close = end_of_value(text, open);
  if (close == std::string_view::npos) return std::nullopt;
  std::string value(text.substr(open + 1, close - open - 1));
  if (value.find_first_of("\r\n") != std::string::npos) {
    std::vector<std::string_view> lines = split(value, "\r\n");
    std::ranges::transform(lines, lines.begin(), trim);
    value = fmt::to_string(fmt::join(lines, " "));
  }
  absl::StrReplaceAll({{"\\\"", "\""}, {"\\\\", "\\"}}, &value);
  return Tag{without_trailing_space(text.substr(name, name_end - name)), std::move(value), text.find(']', close) + 1};
}

bool is_game_tag(std::string_view name, std::string_view value) { return name == "Game" && value == kGameName; }

bool is_among(std::string_view name, std::initializer_list<std::string_view> names) {
  return std::ranges::any_of(names, [&](std::string_view other) { return equal_ignoring_case(name, other); });
}

// The place in kResults, or its size.
size_t find_result(std::string_view text) {
  return std::ranges::find(kResults, text == "½-½" || text == "0.5-0.5" ? kResults[1] : text) - kResults.begin();
}

// Returns false if it is not a result.
bool note_result(PgnReader::Game& game, std::string_view text) {
  if (text == "*") return true;
  const size_t found = find_result(text);
  if (found == kResults.size()) return false;
  const auto first = static_cast<int8_t>(static_cast<int>(found) - 1);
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
  } else if (is("Format")) {
    game.written.has_usual_ranks = equal_ignoring_case(value, kFormats[0]);
  } else if (!value.empty() && !is("SetUp") && (!is("Result") || !note_result(game, trim(value)))) {
    record.tags.push_back(fmt::format("{}={}", is("Result") ? "RecordedResult" : name, value));
  }
}

// `15.6` is a move in WXF, and not move 15.
std::string_view without_move_number(std::string_view word) {
  const size_t digits = std::min(word.find_first_not_of("0123456789"), word.size());
  std::string_view rest = word.substr(std::min(word.find_first_not_of('.', digits), word.size()));
  for (const std::string_view stop : {"．", "、", "…"})
    while (digits > 0 && absl::ConsumePrefix(&rest, stop)) continue;
  const bool has_stop = digits + rest.size() < word.size();
  return rest.empty() || (has_stop && (rest.size() >= 4 || absl::ascii_isalpha(rest[0]))) ? rest : word;
}

// The first move's number counts, so that a game in a notation that is not read is still reported.
bool is_movetext(std::string_view word) {
  const bool is_first_number = word.starts_with("1.") && (word.size() == 2 || !absl::ascii_isdigit(word[2]));
  return is_first_number || xiangqi::looks_like_move(without_move_number(word));
}

std::string score_text(Score score) {
  return is_estimate(score) ? fmt::format("{:+.2f}", static_cast<double>(score) / kScoreUnit)
                            : fmt::format("{}M{}", score > 0 ? '+' : '-', kWinScore - std::abs(score));
}

// The mark and the score of that move, and if it has a mark the better move.
std::string annotation(const GameRecord& game, size_t number, const Xiangqi& position, int notation) {
  const Score played = score_of_move_played(game, number);
  if (played == kNoScore) return "";
  const std::string_view mark = mark_of<Xiangqi>(game.values[number], played);
  std::string text = fmt::format("{} {{{}}}", mark, score_text(played));
  if (mark.empty()) return text;
  const std::string better =
      xiangqi::pgn_move_text(position, position.decode(game.candidate_moves[number][0]), notation);
  return fmt::format("{} ({}{} {} {{{}}})", text, position.ply() / 2 + 1,
                     position.to_move() == xiangqi::kRed ? "." : "...", better, score_text(game.values[number]));
}

// What the player said of that move, as engine matches write it: {+0.35/12 0.021s, n=48211}.
std::string statistics_comment(const GameRecord& game, size_t number) {
  const auto known = [&]<class T>(const std::vector<T>& column) {
    return !column.empty() && column[number] != kNull<T>;
  };
  std::string text = known(game.scores) ? score_text(game.scores[number]) : "";
  if (known(game.depths)) text += fmt::format("/{}", game.depths[number]);
  if (known(game.microseconds)) text += fmt::format(" {:.3f}s", static_cast<double>(game.microseconds[number]) / 1e6);
  if (known(game.nodes)) text += fmt::format(", n={}", game.nodes[number]);
  return text.empty() ? "" : fmt::format(" {{{}}}", trim(text));
}

std::string not_a_tag(std::string_view text) {
  return fmt::format("{} is not a tag; write [Name \"value\"]", quote(text));
}

}  // namespace

std::optional<PgnReader::Game> PgnReader::next() {
  while (skip_space()) {
    Game game{{.record = {.players = {kUnknownPlayer, kUnknownPlayer}}, .is_informal = true}};
    // A title, or the footer of the game before. Text that is all that the file holds is reported as a game.
    PgnReader ahead = *this;
    const std::string_view prose = ahead.skip_prose(true);
    if (ahead.text_.empty() && has_begun_) break;
    if (starts_tag(ahead.text_)) {
      text_ = ahead.text_;
      if (prose.ends_with("\"]")) game.fault = not_a_tag(prose);
    }
    has_begun_ = true;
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

std::string_view PgnReader::take_word() {
  constexpr std::string_view kPunctuation = "{;()[";
  size_t length = 1;
  while (length < text_.size() && space_at(text_.substr(length)) == 0 &&
         !std::ranges::contains(kPunctuation, text_[length]))
    ++length;
  const std::string_view word = text_.substr(0, length);
  text_.remove_prefix(length);
  return word;
}

// Goes up to the next tag or movetext, and returns the text passed over, from its first word outside comments to its
// last.
std::string_view PgnReader::skip_prose(bool past_results) {
  std::string_view prose;
  while (skip_space() && !starts_tag(text_)) {
    const std::string_view before = text_;
    std::string fault;
    const std::string_view word = skip_comment(fault) ? std::string_view() : take_word();
    const bool is_result = word == "*" || find_result(word) < kResults.size();
    if (!fault.empty() || is_movetext(word) || (is_result && !past_results)) {
      text_ = before;
      break;
    }
    if (!word.empty()) prose = {prose.empty() ? word.begin() : prose.begin(), word.end()};
  }
  return prose;
}

// Only movetext or a repeated tag ends a header. If anything else did, its two halves would pass for two games.
void PgnReader::read_tags(Game& game) {
  std::string_view first_name;
  std::map<std::string, std::string> stored;  // the tags that have a column
  for (;;) {
    PgnReader ahead = *this;
    const std::string_view prose = ahead.skip_prose(false);
    if (!starts_tag(ahead.text_)) return;
    std::optional<Tag> tag = parse_tag(ahead.text_);
    // The tag that names the game is not stored, and another called Game may follow it.
    const bool names_game = tag && is_game_tag(tag->name, tag->value);
    if (names_game) tag->name = kGameName;
    if (tag && tag->name == first_name) return;  // a game with no moves, and the next has begun
    text_ = ahead.text_;
    if (!prose.empty() && game.fault.empty()) game.fault = not_a_tag(prose);
    if (!tag) {
      game.fault = not_a_tag(take_line());
      continue;
    }
    text_.remove_prefix(tag->length);
    if (first_name.empty()) first_name = tag->name;
    if (is_among(tag->name, {"FEN", "Red", "White", "Black"}) && !tag->value.empty() &&
        stored.try_emplace(absl::AsciiStrToLower(tag->name), tag->value).first->second != tag->value)
      game.fault = fmt::format("it has two different {} tags", tag->name);
    if (!names_game) note_tag(game, tag->name, std::move(tag->value));
  }
}

// Returns false if none starts here. One that is never closed must not swallow the games after it.
bool PgnReader::skip_comment(std::string& fault) {
  if (text_[0] == ';' || text_[0] == '%') return !take_line().empty();
  if (text_[0] != '{') return false;
  for (size_t end = 0; (end = text_.find_first_of("}\r\n", end + 1)) != std::string_view::npos;) {
    const std::string_view rest = text_.substr(end + 1);
    const bool is_closed = text_[end] == '}';
    if (!is_closed && !(starts_tag(rest) && trim(rest.substr(0, rest.find_first_of("\r\n"))).ends_with("\"]")))
      continue;
    if (!is_closed) fault = "a comment has no closing }";
    text_ = rest;
    return true;
  }
  fault = "a comment has no closing }";
  text_ = {};
  return true;
}

void PgnReader::read_moves(Game& game) {
  int64_t variations = 0;
  while (skip_space() && !starts_tag(text_)) {
    if (skip_comment(game.fault)) continue;
    if (text_[0] == '(' || text_[0] == ')') {
      variations += text_[0] == '(' ? 1 : -1;
      text_.remove_prefix(1);
      if (variations < 0) game.fault = "a ) closes no variation";
    } else {
      const std::string_view word = take_word();
      if (variations > 0 || word[0] == '$') continue;
      if (note_result(game, word) || word.starts_with("====")) return;  // such a rule begins a footer
      const std::string_view move = without_move_number(word);
      if (move.find_first_not_of("!?") != std::string_view::npos) game.written.texts.moves.emplace_back(move);
    }
  }
  if (variations > 0 && game.fault.empty()) game.fault = "a variation has no closing )";
}

std::string pgn_text(const GameRecord& game, int notation) {
  std::string text;
  const auto tag = [&](std::string_view name, std::string_view value) {
    std::string word(name);
    std::ranges::replace_if(word, [](char c) { return !absl::ascii_isalnum(c) && (c & 0x80) == 0; }, '_');
    text += fmt::format("[{}{} \"{}\"]\n", word.empty() || !absl::ascii_isalpha(word[0]) ? "X" : "", word,
                        absl::StrReplaceAll(value, {{"\"", "\\\""}, {"\\", "\\\\"}, {"\n", " "}, {"\r", " "}}));
  };
  const std::string_view result = game.winner() != kNoSeat || game.is_drawn() ? kResults[game.outcome[0] + 1] : "*";
  tag("Game", kGameName);
  for (const std::string_view other : game.tags) {
    const size_t equals = std::min(other.find('='), other.size());
    const std::string_view name = other.substr(0, equals);
    const std::string_view value = other.substr(std::min(equals + 1, other.size()));
    const bool is_taken = is_among(name, {"Red", "White", "Black", "Result", "FEN", "Format"});
    if (!is_game_tag(name, value)) tag(fmt::format("{}{}", is_taken ? "Recorded" : "", name), value);
  }
  tag("Red", game.players[0]);
  tag("Black", game.players[1]);
  tag("Result", result);
  tag("FEN", game.start);
  tag("Format", kFormats[notation]);
  text += '\n';
  replay_game<Xiangqi>(game, [&](size_t number, const Xiangqi& before, Xiangqi::Move move, const Xiangqi& /*after*/) {
    const bool is_red = before.to_move() == xiangqi::kRed;
    if (is_red || number == 0)
      text += fmt::format("{}{}{}", number == 0 ? "" : "\n", before.ply() / 2 + 1, is_red ? "." : "...");
    text += " " + xiangqi::pgn_move_text(before, move, notation);
    text += is_annotated(game) ? annotation(game, number, before, notation) : statistics_comment(game, number);
  });
  return text + fmt::format("\n{}\n\n", result);
}

}  // namespace starhop
