#include "tests/fuzz/parsers/parsers.h"

#include <sys/mman.h>

#include <fstream>
#include <sstream>

#include "app/engine/ccp_engine.h"
#include "app/engine/uci_engine.h"
#include "core/xiangqi/move_text.h"
#include "search/games.h"
#include "search/network/quantised_network.h"
#include "train/arena/openings.h"
#include "train/config/train_config.h"
#include "train/dataset/encoding.h"
#include "train/dataset/json_game.h"
#include "train/dataset/pgn.h"
#include "train/dataset/record_formats.h"

namespace starhop {
namespace {

// What Starhop has written, it must read back as the same.
template <class Holds>
void require(std::string_view property, Holds holds) try {
  if (!holds()) throw InputError("they differ");
} catch (const InputError& error) {
  throw std::logic_error(fmt::format("{}: {}", property, error.what()));
}

Path as_file(std::string_view contents) {
  static const Path path = fmt::format("/proc/self/fd/{}", memfd_create("input", MFD_CLOEXEC));
  std::ofstream(path, std::ios::binary) << contents;
  return path;
}

// A position, and a move on each later line.
template <Game G>
void check_position(std::string_view input) {
  const std::vector<std::string_view> lines = split(input, "\n");
  if (lines.empty()) return;
  const WrittenOpening opening = WrittenOpening::parse(lines[0]);
  G position = G::parse(opening.position, {}, opening.ply);
  for (const std::string_view line : std::span(lines).subspan(1)) {
    require("position", [&] { return G::parse(position.text(), {}, position.ply()).hash() == position.hash(); });
    typename G::MoveList moves;
    position.legal_moves(moves);
    for (int notation = 0; notation < std::ssize(G::kNotationNames); ++notation)
      for (const auto move : moves) {
        require("move", [&] { return position.parse_move(move_text_in(notation, position, move)) == move; });
        if constexpr (GameTraits<G>::kPgn)
          require("PGN move", [&] { return position.parse_move(pgn_move_text(position, move, notation)) == move; });
      }
    position.play(position.parse_move(line));
  }
}

template <Game G>
void check_json(std::string_view input) {
  const GameRecord game = complete_game<G>(parse_json_game(input), {}, 2);
  require("JSON", [&] {
    return complete_game<G>(parse_json_game(json_line(G::kName, game, move_texts<G>(game, 0))), {}, 2) == game;
  });
}

void check_pgn(std::string_view input) {
  const DecodedText text = decode_text(input, "");
  looks_like_record(text.utf8);
  const std::string pgn = as_pgn(text.utf8);
  PgnReader reader(pgn);
  while (const auto read = reader.next()) {
    if (!read->fault.empty()) continue;
    const GameRecord game = complete_game<Xiangqi>(read->written, {}, 2);
    require("PGN", [&] {
      const auto notation = static_cast<int>(input.size() % Xiangqi::kNotationNames.size());
      json_line(Xiangqi::kName, game, move_texts<Xiangqi>(game, notation));
      const std::string written = pgn_text(game, notation);
      const GameRecord again = complete_game<Xiangqi>(PgnReader(written).next().value().written, {}, 2);
      return again.moves == game.moves && again.outcome == game.outcome && again.start == game.start;
    });
  }
}

void check_player(std::string_view input) {
  // A path could lead anywhere.
  if (!input.contains('/')) PlayerSpec::parse(input);
}

void check_config(std::string_view input) {
  if (input.contains('/')) return;
  TrainConfig config;
  Options options = config.options();
  options.read(as_file(input));
  require("config", [&] {
    TrainConfig again;
    Options read_back = again.options();
    read_back.read(as_file(options.to_yaml()));
    return read_back.fixed_settings() == options.fixed_settings();
  });
}

template <class Protocol>
void check_protocol(std::string_view input) {
  // Normal answers at once whatever the limits, and a search might not.
  std::stringstream lines;
  for (const std::string_view line : split(input, "\n")) {
    const auto names_player = [](std::string_view word) { return equal_ignoring_case(word, "player"); };
    if (line.starts_with("position ") || std::ranges::none_of(split(line), names_player)) lines << line << '\n';
  }
  Protocol(JobConfig{.seats = {2}}, "normal").serve(lines);
}

void check_network(std::string_view input) {
  const QuantisedNetwork network(Network::load(as_file(input)));
  SeatScores outputs;
  network.evaluate(network.bias(), network.bias(), outputs.data());
}

std::string small_network() {
  constexpr size_t kWidth = NetworkShape::kWidthStep;
  const std::string header = fmt::format(
      R"({{"__metadata__":{{"format":"starhop-network","version":"1","game":"g","features":"f","seats":"2",)"
      R"("inputs":"1","active":"1","widths":"{0}"}},)"
      R"("layers.0.weight":{{"dtype":"F32","shape":[1,{0}],"data_offsets":[0,{1}]}},)"
      R"("layers.0.bias":{{"dtype":"F32","shape":[{0}],"data_offsets":[0,{1}]}},)"
      R"("layers.1.weight":{{"dtype":"F32","shape":[1,{0}],"data_offsets":[0,{1}]}},)"
      R"("layers.1.bias":{{"dtype":"F32","shape":[1],"data_offsets":[0,4]}}}})",
      kWidth, kWidth * sizeof(float));
  const auto length = std::bit_cast<std::array<char, sizeof(uint64_t)>>(uint64_t{header.size()});
  return std::string(length.begin(), length.end()) + header + std::string(kWidth * sizeof(float), '<');
}

}  // namespace

std::span<const Parser> parsers() {
  const std::string star = ChineseCheckers::start(3).text();
  const std::string cells = star.substr(0, star.find(' '));
  static const std::vector<Parser> all = {
      {"star",
       check_position<ChineseCheckers>,
       {star + "\n6-14\n107-106\n", fmt::format(R"({{"cells":"{}","player":0,"ply":3}})", cells) + "\n3-16"}},
      {"fen",
       check_position<Xiangqi>,
       {Xiangqi::start(2).text() + "\n炮二平五\n馬８進７\nH2+3\nI9-H9\n",
        "3k5/9/2P1P4/2P1P4/2P6/9/9/1R5N1/1R5N1/4K4 w - - 3 21\n中七平六\nK4+1\n+R=7"}},
      {"records",
       check_pgn,
       {"1. Che3 Hg8 2. Hg3 Rh10 3. Pc5 Pg6 4. Cxe7 Hxe7 1-0", "1.c4 g5 2. h2e2 Nb9-c7",
        "FORMAT  WXF\nRED     A ; 1200 ;;\nRESULT  1-0\nSTART{\n 1. C2.5 h8+7 }END\n",
        ("[DhtmlXQ][DhtmlXQ_result]红胜[/DhtmlXQ_result]"
         "[DhtmlXQ_binit]8979695949392919097717866646260600102030405060708012720323436383[/DhtmlXQ_binit]"
         "[DhtmlXQ_movelist]77477062[/DhtmlXQ_movelist][/DhtmlXQ]"),
        "红方: A\n结果：和棋\n1．炮二平五 马８进７\n"}},
      {"star_json",
       check_json<ChineseCheckers>,
       {R"({"seats":3,"rules":"house","moves":["6-14","107-106"],"values":[null,3],"exploratory":[0],"seed":1,)"
        R"("players":["a","b","c"],"outcome":[0,0,0],"ending":"unfinished","decided_at":2,"start_ply":0,)"
        R"("finished_at":[null,null,null],"seat_values":[[1,2,3],[]],"candidate_moves":[["6-14"],[]],)"
        R"("candidate_scores":[[1],[]],"candidate_visits":[[1],[]]})"}},
      {"xiangqi_json",
       check_json<Xiangqi>,
       {R"({"start":"3k5/R8/9/9/9/9/9/9/8R/4K4 w","moves":["i1d1"],"tags":["a=b"],"outcome":[1,-1],"index":4})"}},
      {"pgn",
       check_pgn,
       {"[Red \"甲\"]\n[Result \"0-1\"]\n1. 炮二平五 馬８進７ {a} 2. H2+3 (2. h0i2) i9h9! $1 ; b\n0-1\n",
        "[FEN \"3k5/9/9/9/9/9/9/9/R8/4K4 b - - 3 21\"]\r\n21... d9d8 22. a1a2 d8d9 a2a1 d9d8 a1a2 d8d9 a2a1 *"}},
      {"player", check_player, {"hand,search=mcts,movetime=0.5,name=a", "engine:a b,c,timeout=2,protocol=uci"}},
      {"config", check_config, {"seats: [2, 3]\nnetwork:\n  layers: &a [64, 8]\nselfplay: {search: 'nodes=5'} # a\n"}},
      {"ccp",
       check_protocol<CcpEngine<ChineseCheckers>>,
       {"ccp\nsetoption name Rules value ccerl\nposition startpos moves 6-14\ngo wtime 5 btime 5 winc 1\nstop\n"
        "analyze topk 2\nsetoption name Seats value 2\nquit",
        fmt::format("position cells {} player 0 ply 3\nisready\ngo infinite\n", cells)}},
      {"uci",
       check_protocol<UciEngine<Xiangqi>>,
       {"uci\nucinewgame\nsetoption name Hash value 1\nposition startpos moves h2e2\ngo depth 2 searchmoves a9a8",
        "ucci\nsetoption usemillisec true\nposition fen 3k5/9/9/9/9/9/9/9/R8/4K4 w\nbanmoves a1a2\ngo time 9\nquit"}},
      {"network", check_network, {small_network()}},
  };
  return all;
}

}  // namespace starhop
