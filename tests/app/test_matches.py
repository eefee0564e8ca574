"""Clocks, engines' options, adjudication, statistics and books in the arena."""

import json
import re
import shutil
import sys
from pathlib import Path

import pytest
from conftest import STARHOP, ask, games, refusal, run

XIANGQI = ["--game", "xiangqi"]
OWN_ENGINE = f"engine:{STARHOP} engine --game xiangqi"
FAIRY = shutil.which("fairy-stockfish", path="/usr/games")
QUICK_END = ["--draw", "0,3,9000"]

# It speaks UCCI with no `usemillisec`, and thinks for a tenth of its clock in the unit that it is started with.
MOCK = """
import sys, time
for words in map(str.split, sys.stdin):
    if words[0] == "go":
        time.sleep(float(words[2]) * float(sys.argv[1]) / 10)
    print({"ucci": "ucciok", "isready": "readyok", "go": "bestmove none"}.get(words[0], ""), flush=True)
"""


def arena(*arguments):
    [result] = ask("arena", *arguments, "--games", 2)["results"]
    return result


def said(prefix):
    return re.findall(rf"^\S+ \d+ > {prefix}(.*)$", Path("log").read_text(), re.MULTILINE)


def test_an_engine_is_told_the_clocks_and_they_run():
    players = [f"{OWN_ENGINE},nodes=100", "best,nodes=20000,tc=500"]
    arena(*players, *XIANGQI, "--tc", "3/100+0.5", "--threads", 1, "--engine-log", "log", "--draw", "0,5,9000")
    goes = [dict(zip(words[::2], map(int, words[1::2]), strict=True)) for words in map(str.split, said("go "))]
    own, other = ("wtime", "btime") if goes[0]["wtime"] == 100_000 else ("btime", "wtime")
    assert [go["movestogo"] for go in goes[:4]] == [3, 2, 1, 3] and goes[0][own[0] + "inc"] == 500
    assert goes[0][own] == 100_000 and 150_000 < goes[3][own] <= 201_500 and 400_000 < goes[3][other] < 500_000
    assert " < bestmove " in Path("log").read_text()


@pytest.mark.parametrize("game", ["xiangqi", "chinese-checkers"])
def test_losses_on_time_are_counted_apart(game):
    Path("slow.sh").write_text(
        'while read -r line; do case $line in go*) sleep 0.2;; esac; echo "$line"; done'
        f" | {STARHOP} engine --game {game}"
    )
    result = arena("engine:sh slow.sh,tc=0.1", "easy", "--game", game, "--out", "match")
    assert (result["time_losses"], result["forfeits"], result["draws"]) == (2, 0, 0)
    assert [(row["time_losses"], row["wins"]) for row in result["players"]] == [(2, 0), (0, 0)]
    assert result["players"][0]["elo"] < 0
    assert games("match/games")["ending"].to_pylist() == ["out of time"] * 2
    run("inspect", "match")


def test_options_are_checked_against_the_announcement_and_then_sent():
    arena(f"{OWN_ENGINE},depth=1,option.move overhead=7,option.Hash=2,log=log", "hand,depth=1", *XIANGQI, *QUICK_END)
    assert set(said("setoption ")) == {"name Hash value 2", "name Move Overhead value 7"}
    assert "only Hash, Threads" in refusal("arena", f"{OWN_ENGINE},option.Hush=2", "easy", *XIANGQI)
    assert "from 1 to" in refusal("arena", f"{OWN_ENGINE},option.Hash=0", "easy", *XIANGQI)
    assert "true" in refusal("arena", f"{OWN_ENGINE},option.Ponder=maybe", "easy", *XIANGQI)

    assert arena(f"engine:{STARHOP} engine,option.Player=random,nodes=1000", "hard")["players"][1]["wins"] == 2
    assert "standard" in refusal("arena", f"engine:{STARHOP} engine,option.Rules=mine", "easy")


@pytest.mark.parametrize(("unit", "time"), [(1, "1"), (0.001, "500")])
def test_a_ucci_clock_goes_in_the_unit_that_the_engine_reads(unit, time):
    Path("mock.py").write_text(MOCK)
    arena(f"engine:{sys.executable} mock.py {unit},protocol=ucci,movetime=500,log=log", "easy", *XIANGQI)
    assert said("go time ")[-1] == f"{time} movestogo 1"


@pytest.mark.skipif(FAIRY is None, reason="fairy-stockfish is not installed")
def test_fairy_stockfish_reads_milliseconds_and_has_options():
    player = f"engine:{FAIRY},protocol=ucci,movetime=90,option.Move_Overhead=0,log=log"
    arena(player, "best,nodes=500", *XIANGQI, *QUICK_END, "--out", "match")
    assert said("go time ")[-1] == "90 movestogo 1" and "0" in said("setoption Move_Overhead ")
    assert all(depth > 0 for game in games("match/games").to_pylist() for depth in game["depths"][4:])


@pytest.mark.parametrize("flags", [XIANGQI, ["--seats", 3]])
def test_adjudication_ends_games_early_with_the_same_winners(flags):
    players = ["best,nodes=3000", "hand,nodes=300", *flags, "--format", "gauntlet", "--games", 6]
    [result] = ask("arena", *players, "--resign", f"2,{500 if flags == XIANGQI else 200}", "--out", "short")["results"]
    run("arena", *players, "--out", "whole")
    pairs = zip(games("short/games").to_pylist(), games("whole/games").to_pylist(), strict=True)
    ended = [(short, whole) for short, whole in pairs if short["ending"] == "adjudicated"]
    assert len(ended) == result["adjudicated_by_score"] > 0
    for short, whole in ended:
        assert short["moves"] == whole["moves"][: short["decided_at"]] != whole["moves"]
    assert sum(short["outcome"] == whole["outcome"] for short, whole in ended) >= len(ended) - 1
    run("inspect", "short")
    assert "resign" in refusal("arena", *players, "--out", "short")


def test_a_draw_needs_the_round_and_every_players_score():
    assert arena("best,depth=2", "hand,depth=2", *XIANGQI, "--draw", "8,2,9000", "--out", "match")["draws"] == 2
    assert games("match/games")["decided_at"].to_pylist() == [16, 16]
    assert arena("best,depth=2", "easy", *XIANGQI, *QUICK_END)["adjudicated_by_score"] == 0


def test_each_moves_statistics_reach_the_dataset_and_the_exports():
    result = arena(f"{OWN_ENGINE},depth=4", "best,depth=4", *XIANGQI, *QUICK_END, "--tc", "100+1", "--out", "match")
    assert all(row["nodes_per_move"] > 100 for row in result["players"])
    first, second = games("match/games").to_pylist()
    assert first["depths"] == [None] * 4 + [4] * 6 and all(time > 0 for time in first["microseconds"][4:])
    # The same search gave both, one of them in hundredths through UCI.
    assert first["nodes"] == second["nodes"]
    assert first["scores"][4:] == pytest.approx(second["scores"][4:], abs=3)

    run("export", "match", "--format", "pgn", "--out", "a.pgn")
    text = Path("a.pgn").read_text()
    for tag in (
        'Event ".+"',
        r'Date "\d{4}\.\d\d\.\d\d"',
        r'Round "\d"',
        r'TimeControl "100\+1"',
        'Termination "adjudication"',
    ):
        assert len(re.findall(rf"\[{tag}]", text)) == 2
    assert len(re.findall(r"\{[+-]\d+\.\d\d/4 \d+\.\d{3}s, n=\d+}", text)) == 12
    assert ask("import", "a.pgn", "--out", "from-pgn")["games"] == 2

    run("export", "match", "--format", "jsonl", "--out", "a.jsonl")
    run("import", "a.jsonl", "--out", "copy")
    assert games("copy") == games("match/games")
    assert json.loads(Path("a.jsonl").read_text().splitlines()[0])["nodes"] == first["nodes"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("book.pgn", '[Event "One"]\n\n1. h2e2 {central cannon} *\n'),
        ("book.epd", "{} b - - 1 1 ; central cannon\n"),
        ("book.epd", '{} b - - bm h9g7; id "C00 1"; hmvc 1; fmvn 1;\r\n'),
        ("book.epd", "{} b - - hmvc 1\n"),
    ],
)
def test_books(name, text):
    position = ask("show", *XIANGQI, "--moves", "h2e2")["position"]
    Path(name).write_text(text.replace("{}", position.split()[0]))
    arena("easy", "normal", *XIANGQI, "--openings", name, "--out", "match")
    assert games("match/games")["start"].to_pylist() == [position] * 2


def test_what_cannot_be_meant_is_refused():
    Path("book.pgn").write_text("1. h2e2 h2e2 *")
    assert "book.pgn: game 1" in refusal("arena", "easy", "hard", *XIANGQI, "--openings", "book.pgn")
    assert "PGN" in refusal("arena", "easy", "hard", "--openings", "book.pgn")
    assert "10+0.1" in refusal("arena", "best", "hand", "--tc", "1:30")
    assert "not both" in refusal("arena", "best", "hand", "--tc", 1, "--movetime", 1)
    assert "not both" in refusal("eval", "best,tc=1,movetime=1")
    assert "clock" in refusal("engine", "--player", "best,tc=1")
    assert "MOVES,SCORE" in refusal("arena", "best", "hand", "--resign", 3)
    assert "no such constants" in refusal("eval", "best,tune.singular_depth=5")
    assert "singular_depth" in refusal("eval", "best,tune.singular=5", *XIANGQI)
