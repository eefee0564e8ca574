import csv
import json
import shlex
import sys
from pathlib import Path

import pytest
from conftest import ROOT, STARHOP, ask, games, refusal, run, start, wait_until

MOCK = f"engine:{shlex.quote(str(ROOT / 'tests/app/mock_engine.sh'))}"


def by_name(result):
    return {player["name"]: player for player in result["players"]}


def test_the_levels_come_out_in_order_at_every_table():
    results = ask("arena", "easy", "normal", "hard", "--seats", "2,3,4,6", "--games", 1800, "--anchor", "normal")[
        "results"
    ]
    assert [result["seats"] for result in results] == [2, 3, 4, 6]
    for result in results:
        easy, normal, hard = result["players"]
        assert easy["elo"] + easy["margin"] < normal["elo"] == 0 < hard["elo"] - hard["margin"]
        assert sum(result["wins_by_seat"]) + result["unfinished"] == result["games"] == 1800
        assert result["distinct"] > 1790


def test_each_opening_is_replayed_with_the_seats_rotated():
    run("arena", "hard", "normal", "easy", "--format", "gauntlet", "--seats", 4, "--games", 16, "--out", "cup")
    played = games("cup/games").to_pylist()
    sets = [played[first : first + 4] for first in range(0, 16, 4)]
    for games_of_set in sets:
        assert len({tuple(game["moves"][:8]) for game in games_of_set}) == 1
        assert sorted(game["players"].index("hard") for game in games_of_set) == [0, 1, 2, 3]
    assert len({tuple(games_of_set[0]["moves"][:8]) for games_of_set in sets}) == 4
    assert "other settings" in refusal("arena", "hard", "easy", "--out", "cup")


def test_openings_come_from_a_file():
    first, second = (ask("show", "--moves", moves)["position"] for moves in ("6-14", "9-18 111-102"))
    suite = json.dumps({"id": "x", "cells": first[:121], "player": 1, "ply": 1})
    Path("book.jsonl").write_bytes(f"{suite}\r\n\r\n# a comment\r\n{second}".encode("utf-8-sig"))
    run("arena", "hard", "easy", "--rules", "ccerl", "--openings", "book.jsonl", "--games", 8, "--out", "cup")
    assert {(game["start"], game["start_ply"]) for game in games("cup/games").to_pylist()} == {(first, 1), (second, 0)}
    Path("book.jsonl").write_text(f"{first}\n{second[1:]}\n")
    assert "book.jsonl:2: the position has 120 holes" in refusal("arena", "hard", "easy", "--openings", "book.jsonl")


@pytest.mark.parametrize("opening", [["--openings", "book"], ["--opening", 0]])
def test_repeated_games_are_counted_and_add_no_confidence(opening):
    Path("book").write_text(ask("show")["position"])
    [result] = ask("arena", "best,search=greedy", "best,search=maxn,depth=2", *opening, "--games", 400)["results"]
    assert result["distinct"] < 100
    assert result["players"][0]["margin"] > 50


@pytest.mark.parametrize("seats", [2, 3, 6])
def test_sprt_stops_early(seats):
    for players, decision in ((["hard", "normal"], "H1"), (["normal", "hard"], "H0")):
        [result] = ask("arena", *players, "--seats", seats, "--sprt", "0,30")["results"]
        assert result["sprt"]["decision"] == decision
        assert result["games"] < 1000 and result["games"] % seats == 0


def test_a_name_stays_text():
    name = '=1+1,"<script>alert(1)</script>'
    Path("odd.yaml").write_text(f"player: normal\nname: {json.dumps(name)}\n")
    assert name in by_name(ask("arena", "odd.yaml", "easy", "--games", 20, "--out", "cup")["results"][0])
    assert "<script" not in Path("cup/report.html").read_text()
    with open("cup/results.csv", newline="") as file:
        assert [row["player"] for row in csv.DictReader(file)] == ["'" + name, "easy"]


def running_mocks():
    def is_running(pid):
        try:
            return Path(f"/proc/{pid}/stat").read_text().split()[2] != "Z"
        except OSError:
            return False

    return [pid for pid in Path("pids").read_text().split() if is_running(pid)]


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("crash", 'status 3, saying "out of ideas"'),
        ("hang,timeout=0.3", "gave no bestmove"),
        ("flood", "MiB without answering"),
        ("endless-line", "MiB without answering"),
        ("illegal", "not a legal move"),
        ("garbled", "not a move"),
    ],
)
def test_a_faulty_engine_forfeits_and_is_restarted(fault, cause):
    done = run("arena", f"{MOCK} {fault},name=mock", "easy", "--seats", "2,3", "--games", 2, "--out", "cup", "--json")
    for result in json.loads(done.stdout)["results"]:
        assert result["forfeits"] == result["games"] == by_name(result)["mock"]["forfeits"]
        assert by_name(result)["easy"]["wins"] == by_name(result)["easy"]["forfeits"] == 0
    assert cause in done.stderr
    assert len(Path("pids").read_text().splitlines()) >= 8
    wait_until(lambda: not running_mocks())
    assert ask("inspect", "cup")["by_seats"][0]["endings"] == {"forfeit": 2}


def test_killing_the_arena_kills_its_engines():
    arena = start("arena", f"{MOCK} hang,timeout=600", "easy")
    wait_until(lambda: Path("pids").exists() and len(Path("pids").read_text().splitlines()) > 1)
    arena.kill()
    arena.wait()
    wait_until(lambda: not running_mocks())


def test_real_engines_play_whole_games():
    bot = f"engine:{shlex.join([sys.executable, str(ROOT / 'examples/bot.py')])},name=bot"
    own = f"engine:{shlex.quote(str(STARHOP))} engine,nodes=2000,name=own"
    for result in ask("arena", own, bot, "random", "--seats", "2,3,4,6", "--games", 12)["results"]:
        assert result["forfeits"] == 0
        assert by_name(result)["own"]["wins"] > result["games"] / 2
