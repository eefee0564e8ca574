#include "train/dataset/record_formats.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>
#include <absl/strings/strip.h>

#include <map>

#include "core/xiangqi/move_text.h"
#include "core/xiangqi/notation.h"

namespace starhop {
namespace {

constexpr size_t kNowhere = std::string_view::npos;

std::string tag_line(std::string_view name, std::string_view value) {
  const std::string text = absl::StrReplaceAll(trim(value), {{"\"", "\\\""}, {"\\", "\\\\"}, {"\n", " "}, {"\r", " "}});
  return fmt::format("[{} \"{}\"]\n", name, text);
}

// From 红胜, 黑方勝, 红先负, 和棋 and the like. Anything else comes back as it is.
std::string_view pgn_result(std::string_view text) {
  const auto has = [&](auto... words) { return (text.contains(words) || ...); };
  const bool names_red = has("红", "紅", "先");
  const bool names_black = has("黑");
  const bool wins = has("胜", "勝");
  if (has("和")) return "1/2-1/2";
  if (names_red == names_black || wins == has("负", "負")) return text;
  return names_red == wins ? "1-0" : "0-1";
}

// DhtmlXQ: [DhtmlXQ_NAME]VALUE[/DhtmlXQ_NAME]. A square is its file and its row from Black's side, a digit each.

std::string_view dhtml_field(std::string_view game, std::string_view name) {
  const std::string open = fmt::format("[DhtmlXQ_{}]", name);
  const size_t first = game.find(open);
  if (first == kNowhere) return {};
  game.remove_prefix(first + open.size());
  return trim(game.substr(0, game.find("[/")));
}

// The squares are those of Red's pieces and then Black's, with 99 for none. The first move shows whose turn it is.
std::string dhtml_fen(std::string_view squares, std::string_view moves) {
  constexpr std::string_view kPieces = "RNBAKABNRCCPPPPPrnbakabnrccppppp";
  if (squares.size() != 2 * kPieces.size() || !std::ranges::all_of(squares, absl::ascii_isdigit))
    return std::string(squares);

  std::vector rows(xiangqi::kRanks, std::string(xiangqi::kFiles, '1'));
  char turn = 'w';
  for (size_t i = 0; i < kPieces.size(); ++i) {
    const std::string_view square = squares.substr(2 * i, 2);
    if (square[0] == '9') continue;
    char& point = rows[square[1] - '0'][square[0] - '0'];
    point = point == '1' ? kPieces[i] : '?';  // two on one point are an error
    if (moves.starts_with(square) && absl::ascii_islower(kPieces[i])) turn = 'b';
  }
  return fmt::format("{} {}", fmt::join(rows, "/"), turn);
}

std::string from_dhtml(std::string_view text) {
  static constexpr auto kTags =
      std::to_array<std::pair<std::string_view, std::string_view>>({{"title", "Title"},
                                                                    {"event", "Event"},
                                                                    {"place", "Site"},
                                                                    {"date", "Date"},
                                                                    {"round", "Round"},
                                                                    {"red", "Red"},
                                                                    {"redteam", "RedTeam"},
                                                                    {"black", "Black"},
                                                                    {"blackteam", "BlackTeam"}});
  std::string pgn;
  for (const std::string_view game : absl::StrSplit(text, "[DhtmlXQ]")) {
    if (!game.contains("[DhtmlXQ_")) continue;
    std::string_view listed = dhtml_field(game, "movelist");
    if (listed.empty()) listed = dhtml_field(game, "move_0_1_0");  // the main line of a record with variations
    const std::string moves = fmt::to_string(fmt::join(split(listed), ""));
    const std::string_view squares = dhtml_field(game, "binit");

    pgn += tag_line("Format", "ICCS");
    for (const auto& [field, tag] : kTags) pgn += tag_line(tag, dhtml_field(game, field));
    pgn += tag_line("Result", pgn_result(dhtml_field(game, "result")));
    pgn += tag_line("FEN", squares.empty() ? std::string(dhtml_field(game, "fen")) : dhtml_fen(squares, moves));
    pgn += "1.";
    for (size_t i = 0; i < moves.size(); i += 4) {
      const std::string move = moves.substr(i, 4);
      const bool is_sound = move.size() == 4 && std::ranges::all_of(move, absl::ascii_isdigit);
      const auto square = [&](int at) {
        return std::string{static_cast<char>('a' + move[at] - '0'), static_cast<char>('9' - move[at + 1] + '0')};
      };
      pgn += " " + (is_sound ? square(0) + square(2) : "damaged-movelist");
    }
    pgn += " *\n";
  }
  return pgn;
}

// WXF: lines of KEYWORD VALUE, and then the moves between START{ and }END.
std::string from_wxf(std::string_view text) {
  static const std::map<std::string_view, std::string_view> kTags = {
      {"RED", "Red"}, {"BLACK", "Black"}, {"RESULT", "Result"}, {"DATE", "Date"}, {"EVENT", "Event"}, {"FEN", "FEN"}};
  std::string pgn;
  for (const std::string_view game : absl::StrSplit(text, "}END", absl::SkipWhitespace())) {
    const size_t start = game.find("START{");
    if (start == kNowhere) continue;
    pgn += tag_line("Format", "WXF");
    for (const std::string_view line : split(game.substr(0, start), "\r\n")) {
      const std::vector<std::string_view> words = split(line);
      if (words.size() < 2 || !kTags.contains(words[0])) continue;
      const std::string_view value(words[1].begin(), line.end());
      pgn += tag_line(kTags.at(words[0]), value.substr(0, value.find(';')));
    }
    if (game.contains("SETUP{")) pgn += "1. a-SETUP-block-is-not-read\n";
    pgn += fmt::format("{} *\n", game.substr(game.find('{', start) + 1));
  }
  return pgn;
}

// Chinese headers: lines such as 红方: NAME. Gives the key and the value.
std::optional<std::pair<std::string_view, std::string_view>> chinese_header(std::string_view line) {
  constexpr size_t kLongestKey = 18;
  const size_t colon = std::min(line.find(':'), line.find("："));
  if (colon == 0 || colon > kLongestKey || absl::ascii_isgraph(trim(line)[0])) return std::nullopt;
  return std::pair(trim(line.substr(0, colon)),
                   line.substr(colon + (line[colon] == ':' ? 1 : std::string_view("：").size())));
}

std::string from_chinese_headers(std::string_view text) {
  static const std::map<std::string_view, std::string_view> kTags = {
      {"红方", "Red"},   {"紅方", "Red"},   {"黑方", "Black"}, {"结果", "Result"}, {"結果", "Result"},
      {"标题", "Title"}, {"標題", "Title"}, {"赛事", "Event"}, {"賽事", "Event"},  {"日期", "Date"},
      {"地点", "Site"},  {"地點", "Site"},  {"轮次", "Round"}, {"輪次", "Round"}};
  std::string pgn;
  for (const std::string_view line : split(text, "\r\n")) {
    if (const auto header = chinese_header(line); !header) {
      pgn += fmt::format("{}\n", line);
    } else if (const auto tag = kTags.find(header->first); tag != kTags.end()) {
      pgn += tag_line(tag->second, tag->second == "Result" ? pgn_result(header->second) : header->second);
    }
  }
  return pgn;
}

bool has_pgn_tag(std::string_view text) { return text.contains("\"]"); }

}  // namespace

std::string as_pgn(std::string text) {
  constexpr size_t kHeader = 4096;
  const std::string_view body = absl::StripPrefix(text, "\ufeff");
  if (has_pgn_tag(body.substr(0, kHeader))) return text;
  if (body.contains("[DhtmlXQ_")) return from_dhtml(body);
  if (body.contains("START{")) return from_wxf(body);
  return body.contains(':') || body.contains("：") ? from_chinese_headers(body) : text;
}

bool looks_like_record(std::string_view text) {
  if (text.contains("[DhtmlXQ") || text.contains("START{") || text.contains("[FEN \"") || text.contains("[Red \""))
    return true;
  // Prose may quote some moves, but a record is mostly made of them.
  const std::string plain = absl::StrReplaceAll(text, {{"．", " "}, {"、", " "}, {"\u3000", " "}, {"\ufeff", " "}});
  size_t moves = 0;
  size_t lines = 0;
  for (const std::string_view line : split(plain, "\r\n")) {
    const std::vector<std::string_view> words = split(line);
    const auto is_move = [](std::string_view word) {
      return xiangqi::looks_like_move(word) || xiangqi::looks_like_move(word.substr(word.find('.') + 1));
    };
    const bool is_tag = line.contains(':') || line.contains("：") || line.starts_with('[');
    const size_t found = std::ranges::count_if(words, is_move);
    if (lines == 0 && found == 0 && !is_tag && words.size() > 1 && line.contains('\t'))
      return false;  // a table's header
    if (2 * found >= words.size()) moves += found;
    lines += !is_tag;
  }
  return moves >= 2 && moves >= lines / 2;
}

std::string_view unread_format(std::string_view bytes) {
  if (bytes.size() > 2 && bytes.starts_with("XQ") && absl::ascii_iscntrl(bytes[2]) && bytes.contains('\0'))
    return "XQStudio's XQF";
  if (bytes.contains("<ChineseChessRecord")) return "CCBridge's CBF";
  if (bytes.starts_with("CCBridge")) return "CCBridge's CBR or CBL";
  return {};
}

}  // namespace starhop
