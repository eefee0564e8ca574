#include "train/arena/openings.h"

#include <nlohmann/json.hpp>

#include "core/support/json_depth.h"

namespace starhop {

namespace {

// EPD is a FEN whose counters may be missing, and then opcodes that each end in a semicolon.
std::string fen_of_epd(std::string_view line) {
  const std::vector<std::string_view> words = split(line, " \t;");
  const auto is_field = [](std::string_view word) { return word == "-" || to_number<int>(word); };
  const size_t first_opcode =
      std::find_if_not(words.begin() + std::min<size_t>(words.size(), 2), words.end(), is_field) - words.begin();
  const size_t fields = std::min(first_opcode, split(line.substr(0, line.find(';'))).size());
  const std::string fen = fmt::to_string(fmt::join(std::span(words).first(fields), " "));
  if (!line.contains(';') && fields < 4) return std::string(line);  // so that a faulty FEN is reported

  const auto operand = [&](std::string_view opcode, std::string_view usual) {
    const auto found = std::ranges::find(words, opcode);
    return words.end() - found >= 2 ? found[1] : usual;
  };
  const bool has_counters = fields != 4 || words[3] != "-";
  return has_counters ? fen : fmt::format("{} {} {}", fen, operand("hmvc", "0"), operand("fmvn", "1"));
}

}  // namespace

void for_each_opening(const Path& path, const std::function<void(const WrittenOpening&)>& take) {
  if (!is_pgn_file(path)) {
    for (LineReader reader(path); const auto line = reader.next();)
      if (!line->starts_with('#')) in_context(reader.place(), [&] { take(WrittenOpening::parse(*line)); });
    return;
  }
  for (GameFiles file({&path, 1}, ""); auto item = file.next_of_pgn();) {
    in_context(item->place, [&] {
      WrittenGame& game = item->game.written;
      if (!item->game.fault.empty()) throw InputError("{}", item->game.fault);
      if (!game.has_usual_ranks)
        xiangqi::respell_algebraic(game.record.start.empty() ? Xiangqi::start() : Xiangqi::parse(game.record.start),
                                   game.texts.moves);
      take({.position = game.record.start, .moves = std::move(game.texts.moves)});
    });
  }
}

WrittenOpening WrittenOpening::parse(std::string_view line) {
  if (!line.starts_with('{')) return {line.contains('/') ? fen_of_epd(line) : std::string(line)};
  auto json = nlohmann::json::parse(shallow_json(line), nullptr, false);
  if (json.is_discarded()) throw InputError("not valid JSON; write one object a line");
  const auto text = [&](const char* key) {
    if (json[key].is_string()) return json[key].get<std::string>();
    if (!json[key].is_number()) throw InputError("it needs {}", quote(key));
    return fmt::to_string(json[key].get<double>());
  };
  const int ply =
      json["ply"].is_null() ? 0 : in_context("ply", [&] { return parse_number(text("ply"), 0, kLatestStartPly); });
  return {fmt::format("{} {}", text("cells"), text("player")), ply};
}

}  // namespace starhop
