import json
import shutil
import subprocess
import time
from pathlib import Path

import pytest
from conftest import STARHOP, ask, games, refusal, run

XIANGQI = ("--game", "xiangqi")
FAIRY = shutil.which("fairy-stockfish") or shutil.which("/usr/games/fairy-stockfish")
MOVES = ["h2e2", "h9g7", "h0g2", "i9h9", "i0h0", "b9c7"]
PGN = """[Event "全國象棋個人賽 "甲" 組"]
[Red "河北劉殿中"]
[Black "廣東許銀川"]
[Result "0-1"]

1. 炮二平五 馬８進７ {中炮對屏風馬，這是最常見的開局}
2.馬二進三　車９平８ (2... 卒７進１ (2... 馬２進３) 3. 車一平二)
3. 車一平二! $1 馬２進３ ; 紅方認輸
0-1
"""
SHUFFLE = "b0c2 b9c7 c2b0 c7b9 " * 3


def converse(*commands, player="best"):
    return run("engine", *XIANGQI, "--player", player, input="\n".join(commands) + "\n").stdout.splitlines()


def read_back(folder):
    run("export", folder, "--format", "jsonl", "--out", f"{folder}.jsonl")
    return [json.loads(line) for line in Path(f"{folder}.jsonl").read_text().splitlines()]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "big5", "gb18030"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_pgn_as_people_save_it(encoding, newline):
    Path("棋 谱/a").mkdir(parents=True)
    Path("棋 谱/a/GAME.PGN").write_bytes((PGN * 2).replace("\n", newline).encode(encoding))
    counts = ask("import", "棋 谱", "--out", "data")
    assert (counts["games"], counts["duplicates"], counts["rejected"]) == (2, 1, 0)
    game = read_back("data")[1]
    assert (game["moves"], game["players"]) == (MOVES, ["河北劉殿中", "廣東許銀川"])
    assert (game["outcome"], game["ending"], game["tags"]) == ([-1, 1], "declared", ['Event=全國象棋個人賽 "甲" 組'])


def test_the_encoding_can_be_named():
    Path("a.pgn").write_bytes("1. 炮二平五".encode("big5"))
    assert "read as GB18030" in run("import", "a.pgn", "--encoding", "GB18030", "--out", "data", status=2).stderr
    assert ask("import", "a.pgn", "--encoding", "Big5", "--out", "data")["games"] == 1
    assert "not an encoding" in refusal("import", "a.pgn", "--encoding", "Klingon", "--out", "more")


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ('[Red "a"]\n1. h2e2 h9g7 2. 車一進五 *', 'move 2: "車一進五" is not a legal move for Red'),
        ('[Red "a"]\n1. h2e2 {never closed', "no closing }"),
        ('[Red "a"]\n1. h2e2 (h9g7', "no closing )"),
        ('[FEN "9/9/9/9/9/9/9/9/9/4K4"]\n*', "Black has no general"),
        ('[Result "1-0"]\n1. h2e2 0-1', "Result tag is 1-0"),
    ],
)
def test_a_bad_game_is_reported_and_the_rest_are_kept(bad, cause):
    Path("a.pgn").write_text(f"{PGN}\n{bad}\n\n{PGN}")
    done = run("import", "a.pgn", "--out", "data", "--json")
    assert "a.pgn: game 2: " in done.stderr and cause in done.stderr
    assert (json.loads(done.stdout)["games"], json.loads(done.stdout)["rejected"]) == (2, 1)


def test_a_record_may_go_on_past_a_ruling():
    Path("a.pgn").write_text(f"{SHUFFLE} 1-0\n{SHUFFLE} *\n{SHUFFLE[:40]} *\nh2e2 *")
    run("import", "a.pgn", "--out", "data")
    endings = [(game["ending"], len(game["moves"])) for game in read_back("data")]
    assert endings == [("declared", 12), ("played on", 12), ("repetition", 8), ("unfinished", 1)]


@pytest.mark.parametrize(
    ("record", "ending", "outcome"),
    [
        ('[FEN "5k3/4P4/9/9/9/9/9/9/9/3K5 b - - 0 1"]\n*', "stalemate", [1, -1]),
        ('[FEN "3k5/R8/9/9/9/9/9/9/3R5/4K4 b"]\n1-0', "checkmate", [1, -1]),
        ('[FEN "3k5/R8/9/9/9/9/9/9/3R5/4K4 b"]\n0-1', "declared", [-1, 1]),
        ('[FEN "3k5/9/9/9/9/9/9/9/R8/4K4 w - - 120 90"]\n*', "no captures", [0, 0]),
        ('[FEN "3k5/9/9/9/9/9/9/9/R8/4K4 w - - 120 90"]\na1a2 *', "played on", [0, 0]),
    ],
)
def test_a_record_may_start_where_the_game_is_over(record, ending, outcome):
    Path("a.pgn").write_text(record)
    run("import", "a.pgn", "--out", "data")
    [game] = read_back("data")
    assert (game["ending"], game["outcome"]) == (ending, outcome)
    run("import", "data.jsonl", "--out", "copy")
    assert games("copy") == games("data")


@pytest.mark.parametrize("notation", ["coordinates", "wxf", "chinese"])
def test_pgn_reads_back(notation):
    run("selfplay", *XIANGQI, "--player", 'easy,name=a "b"] \\', "--games", 30, "--out", "played")
    Path("a.pgn").write_text(PGN + '[FEN "3k5/9/9/9/9/9/9/9/R8/4K4 b - - 3 21"]\n21... d9d8 22. a1a2')
    run("import", "a.pgn", "--out", "imported")
    columns = ["start", "start_ply", "players", "moves", "outcome", "ending", "tags"]
    for folder in ("played", "imported"):
        run("export", folder, "--format", "pgn", "--notation", notation, "--out", f"{folder}.pgn")
        run("import", f"{folder}.pgn", "--out", f"{folder}-again")
        assert games(f"{folder}-again").select(columns) == games(folder).select(columns)


def test_show():
    shown = ask("show", *XIANGQI, "--position", "3k5/R8/9/9/9/9/9/9/8R/4K4 w", "--moves", "車一平六")
    assert (shown["result"], shown["ending"], shown["moves"]) == ("1-0", "checkmate", [])
    assert "C2=5" in ask("show", *XIANGQI, "--notation", "wxf")["moves"]


def test_training_learns_from_self_play_and_from_imported_games():
    small = ["evaluation.games=2", "evaluation.search=nodes=50", "evaluation.progress_games=1", "network.layers=32"]
    small = [f"--set={setting}" for setting in (*small, "evaluation.progress_search=nodes=50")]
    for name, positions in (("untrained", 1), ("trained", 250000)):
        run(
            "train",
            *XIANGQI,
            *small,
            f"--set=positions={positions}",
            "--set=selfplay.search=nodes=100,hash=1",
            "--run",
            name,
        )
    [result] = ask(
        "eval", "trained,nodes=200,hash=1", *XIANGQI, "--against", "untrained,nodes=200,hash=1", "--games", 30
    )["results"]
    assert result["score"] > 0.85

    run("selfplay", *XIANGQI, "--player", "normal", "--games", 40, "--out", "played")
    run("export", "played", "--format", "pgn", "--out", "a.pgn")
    run("import", "a.pgn", "--out", "data")
    run("train", "--data", "data", *small, "--set=positions=60000", "--run", "from-data")
    metrics = map(json.loads, Path("from-data/metrics.jsonl").read_text().splitlines())
    losses = [line["loss"] for line in metrics if "loss" in line]
    assert losses[-1] < losses[0] / 2


def test_best_beats_hard():
    [result] = ask("eval", "best,nodes=10000", *XIANGQI, "--against", "hard", "--games", 10)["results"]
    assert result["score"] >= 0.9


def test_uci():
    legal = ask("show", *XIANGQI, "--moves", "h2e2")["moves"]
    limits = ["depth 4", "nodes 900", "movetime 15", "wtime 100 btime 100 winc 1 binc 1", "infinite\nstop"]
    options = ["setoption name Hash value 2", "setoption name Threads value 2", "ucinewgame"]
    lines = converse(
        "uci",
        *options,
        "position startpos moves h2e2",
        *(f"go {limit}" for limit in limits),
        "go depth 2 searchmoves a9a8",
    )
    answers = [line.split()[1] for line in lines if line.startswith("bestmove")]
    assert "uciok" in lines and not any("error" in line for line in lines)
    assert len(answers) == 6 and set(answers) <= set(legal) and answers[-1] == "a9a8"
    assert " score mate 2 " in converse("position fen 4k4/9/9/9/9/9/9/9/RR7/3K5 w - - 0 1", "go depth 8")[-2]
    assert converse("position fen 3k5/R8/9/9/9/9/9/9/3R5/4K4 b", "go")[-1] == "bestmove (none)"


@pytest.mark.parametrize("player", ["best", "hard"])
def test_ucci(player):
    fen = "position fen 3k5/9/9/9/9/9/9/9/R1p6/4K4 w"
    go = "go time 100 increment 0 opptime 100 oppincrement 0"
    lines = converse(
        "ucci",
        "setoption usemillisec true",
        "setoption hashsize 0",
        fen,
        "banmoves a1c1",
        go,
        "position fen 3k5/R8/9/9/9/9/9/9/3R5/4K4 b",
        go,
        "quit",
        player=player,
    )
    [answer] = [line.split()[1] for line in lines if line.startswith("bestmove")]
    assert "ucciok" in lines and answer != "a1c1" and lines[-2:] == ["nobestmove", "bye"]


@pytest.mark.parametrize("protocol", ["auto", "ucci"])
@pytest.mark.parametrize("command", [f"{STARHOP} engine --game xiangqi", FAIRY])
def test_the_arena_seats_outside_engines(command, protocol):
    if command is None:
        pytest.skip("fairy-stockfish is not installed")
    [result] = ask("arena", f"engine:{command},depth=4,protocol={protocol}", "easy", *XIANGQI, "--games", 4)["results"]
    assert result["forfeits"] == 0 and result["players"][0]["wins"] >= 3


def answers(*commands, player="best"):
    return [line.split()[1] for line in converse(*commands, player=player) if line.startswith("bestmove")]


@pytest.mark.parametrize("player", ["best", "best,search=mcts"])
def test_searchmoves_lasts_one_search(player):
    goes = ["go nodes 3000 searchmoves e0e1", "go nodes 3000", "go searchmoves a0a1 i0i1 depth 3"]
    first, second, third = answers("uci", "position startpos", *goes, player=player)
    assert first == "e0e1" != second and third in ("a0a1", "i0i1")


def test_a_position_without_its_keyword_is_not_answered_for_the_one_before():
    start = ask("show", *XIANGQI)["position"]
    [move] = answers("uci", "position startpos", f"fen {start} moves h2e2", "go depth 2")
    assert move in ask("show", *XIANGQI, "--moves", "h2e2")["moves"]


def test_a_stored_game_keeps_the_ruling_of_its_time():
    chase = {"game": "xiangqi", "start": "5k3/9/9/9/9/9/9/9/9/3NK1cr1 w", "moves": ["d0c2", "h0h2", "c2d0", "h2h0"] * 2}
    rulings = [{}, {"ending": "repetition", "outcome": [0, 0]}, {"ending": "perpetual check", "outcome": [1, -1]}]
    Path("a.jsonl").write_text("".join(json.dumps(chase | ruling) + "\n" for ruling in rulings))
    assert ask("import", "a.jsonl", "--out", "data")["rejected"] == 1
    assert games("data")["ending"].to_pylist() == ["perpetual chase", "repetition"]
    run("inspect", "data")


def converse_slowly(*steps):
    """A step is a command, or seconds in which no move may come. Gives the lines after the last command."""
    with subprocess.Popen(
        [STARHOP, "engine", *XIANGQI], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1
    ) as engine:
        for step in steps:
            if isinstance(step, str):
                print(step, file=engine.stdin)
                continue
            time.sleep(step)
            print("isready", file=engine.stdin)
            assert not any(line.startswith("bestmove") for line in iter(engine.stdout.readline, "readyok\n"))
        return engine.communicate()[0].splitlines()


def test_it_ponders_until_the_move_is_played_and_then_keeps_to_its_clock():
    start = ["uci", "setoption name Ponder value true", "setoption name Move Overhead value 5", "position startpos"]
    *_, info, answer = converse_slowly(*start, "go ponder wtime 40 btime 40", 0.3, "ponderhit")
    _, move, word, reply = answer.split()
    assert word == "ponder" and info.split(" pv ")[1].split()[:2] == [move, reply]
    assert int(info.split(" time ")[1].split()[0]) >= 250

    *_, info, _ = converse_slowly(*start, "go ponder depth 9", "ponderhit")
    assert info.startswith("info depth 9 ")


@pytest.mark.parametrize("player", ["best", "best,search=mcts"])
def test_multipv_gives_the_best_lines_in_order(player):
    lines = converse("uci", "setoption name MultiPV value 4", "position startpos", "go nodes 30000", player=player)
    infos = [line.split() for line in lines[-5:-1]]
    field = lambda name: [words[words.index(name) + 1] for words in infos]  # noqa: E731
    assert field("multipv") == list("1234") and len(set(field("pv"))) == 4 and field("pv")[0] == lines[-1].split()[1]
    for words in infos:
        assert len(line := words[words.index("pv") + 1 :]) > 1
        ask("show", *XIANGQI, "--moves", " ".join(line))
    if player == "best":
        assert (scores := list(map(int, field("cp")))) == sorted(scores, reverse=True)
        assert int(field("seldepth")[0]) > int(field("depth")[0]) and 0 < int(field("hashfull")[0]) < 1000
